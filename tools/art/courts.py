"""The upper half of each court card, in one picture: J, Q and K of each suit, then the jokers."""

import io
import subprocess
from pathlib import Path

from PIL import Image

from tools.harness import browser
from tools.harness.processes import ROOT

PACKAGES = "@letele/playing-cards@0.1.0", "react@19", "react-dom@19", "esbuild@0.28.2"
PICTURE = ROOT / "static" / "art" / "courts.webp"
WIDTH, HEIGHT = 132, 162
_AS_HTML = """
import * as cards from "@letele/playing-cards";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
const frame = { viewBox: "-72 -130 144 177", width: %d, height: %d };
for (const suit of "SHCD") {
  for (const rank of "jqk") {
    process.stdout.write(renderToStaticMarkup(createElement(cards[suit + rank], frame)));
  }
}
const joker = { ...frame, viewBox: "-104 -128 208 255" };
process.stdout.write(renderToStaticMarkup(createElement(cards.J1, joker)).repeat(2));"""
# The pictures alone, without the card's outline, frame and pips, and in the table's colours.
_STYLE = """
body { margin: 0; background: #f8f4e9; display: grid; grid: auto / repeat(3, min-content) }
svg > :not(defs, use[width="164.8"], use[width="202.8"]) { display: none }
svg:last-of-type { filter: grayscale(1) }
[fill="#44F"] { fill: #27408f } [stroke="#44F"] { stroke: #1d2c63 }
[fill="red"] { fill: #cf2424 } [fill="#FC4"] { fill: #f2bd3f }"""


def make(installed: Path) -> None:
    bundle = "npx", "esbuild", "--bundle", "--platform=node"
    script = (_AS_HTML % (WIDTH, HEIGHT)).encode()
    program = subprocess.check_output(bundle, input=script, cwd=installed)
    html = subprocess.check_output(["node"], input=program).decode()
    with browser.chromium() as chromium:
        page = chromium.new_page(viewport={"width": 3 * WIDTH, "height": 5 * HEIGHT})
        page.set_content(f"<style>{_STYLE}</style>{html}")
        drawn = page.screenshot()
    PICTURE.parent.mkdir(exist_ok=True)
    Image.open(io.BytesIO(drawn)).save(PICTURE, quality=35, method=6)
