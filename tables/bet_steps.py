"""Bet steps as people type them, where a comma or a space may part two steps or group one."""

import re
import unicodedata
from itertools import pairwise

from common.errors import Refused
from common.text import read_amount

MOST_JUMP = 10
"""`50,100` is plainly two steps. `1,500`, where one would be 500 times the other, is not."""


def read_steps(typed: str) -> list[int]:
    text = unicodedata.normalize("NFKC", typed).strip(" ,;、/。")
    if not text:
        return []
    pieces = re.split(r"([\s,;、/]+)", text)
    parts, gaps = pieces[::2], pieces[1::2]
    numbers = [read_amount(part) for part in parts]
    joints = list(zip(gaps, pairwise(parts), strict=True))
    # The same text shows what a mark is for: `3,000` can only group, and `10,20` can only part.
    grouping = {gap for gap, pair in joints if _may_group(gap, *pair) and pair[1][0] == "0"}
    parting = {gap for gap, pair in joints if not _may_group(gap, *pair)}
    steps, is_rising = [parts[0]], numbers == sorted(numbers)
    for gap, (left, right) in joints:
        if not _may_group(gap, left, right):
            steps.append(right)
        elif right[0] == "0" or (gap in grouping - parting and parting):
            steps[-1] += right
        elif _are_near(int(left), int(right)) or (gap in parting and is_rising):
            steps.append(right)
        else:
            raise Refused(
                "“%(text)s” could be one step or two. Write each step without a comma or a space "
                "in it, like 1500, 3000.",
                text=left + gap + right,
            )
    return [read_amount(step) for step in steps]


def _may_group(gap: str, left: str, right: str) -> bool:
    return gap in (",", " ") and len(left) <= 3 and len(right) == 3 and (left + right).isdecimal()


def _are_near(one: int, other: int) -> bool:
    return max(one, other) <= MOST_JUMP * min(one, other)
