"""The faces: each emoji on a round ground of its own."""

import json
from pathlib import Path

from tools.harness.processes import ROOT

PACKAGES = ("@iconify-json/fluent-emoji-flat@1.2.6",)
FOLDER = ROOT / "static" / "faces"
FACES = {
    "rat": ("mouse-face", "#ffd9a8", "#ee8a2f"),
    "ox": ("cow-face", "#ffa384", "#d9452c"),
    "tiger": ("tiger-face", "#8cc6ff", "#2f74d0"),
    "rabbit": ("rabbit-face", "#ffc9dc", "#ec6a9c"),
    "dragon": ("dragon-face", "#ee9cc4", "#a8327a"),
    "snake": ("snake", "#7d6b8f", "#3a2a52"),
    "horse": ("horse-face", "#f3eee4", "#b9ab92"),
    "goat": ("ram", "#8f9cf0", "#3b3f9e"),
    "monkey": ("monkey-face", "#d5bcff", "#8a5fd8"),
    "rooster": ("chicken", "#b4e08a", "#4b9435"),
    "dog": ("dog-face", "#b5ecf7", "#3aa6c9"),
    "pig": ("pig-face", "#7fd6cf", "#14777c"),
    "robot": ("robot", "#66727f", "#232b34"),
    "nobody": ("bust-in-silhouette", "#e4e1dc", "#a9a49c"),
}
"""The emoji of each face, and its ground's colours at the centre and at the rim."""
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="160" height="160" viewBox="-5 -5 42 42">'
    '<radialGradient id="ground" cy=".3" r=".75"><stop stop-color="{light}"/>'
    '<stop offset="1" stop-color="{dark}"/></radialGradient>'
    '<circle cx="16" cy="16" r="21" fill="url(#ground)"/>{emoji}</svg>\n'
)


def make(installed: Path) -> None:
    (source,) = installed.glob("node_modules/@iconify-json/*/icons.json")
    icons = json.loads(source.read_bytes())
    FOLDER.mkdir(exist_ok=True)
    for name, (emoji, light, dark) in FACES.items():
        drawn = _SVG.format(light=light, dark=dark, emoji=icons["icons"][emoji]["body"])
        (FOLDER / f"{name}.svg").write_text(drawn)
