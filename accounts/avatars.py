"""Avatars, drawn on this server from a seed. The style is DiceBear's "thumbs" (CC0)."""

import json
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

BACKGROUNDS = ["f6d78b", "f4b6a0", "b9dfc6", "b7d3f0", "dcc6ee"]
SHAPES = ["c2452d", "1f7a5a", "2a6fb0", "7b4fa8", "d9831f", "3b4a54"]


@cache
def _style() -> Any:
    from dicebear import Style  # Slow to import, and not needed to start.

    return Style(json.loads(files("dicebear_styles").joinpath("thumbs.json").read_text("utf-8")))


@lru_cache(maxsize=512)
def svg(seed: str) -> str:
    from dicebear import Avatar

    options = {"seed": seed, "backgroundColor": BACKGROUNDS, "shapeColor": SHAPES}
    return str(Avatar(_style(), options).to_string())
