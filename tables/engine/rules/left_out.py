"""What a rules document means by each key that it leaves out.

Stored hands, saved rules and files are read with these, and never with the presets of `house.py`,
so that no change there can rewrite an old hand. Keys may be added here, but no value may change.
A new class goes into `_PAYS`, and a new setting into `_ALWAYS`, with the value that plays as the
game did before it existed.
"""

from typing import Any

_ALWAYS: dict[str, Any] = {
    "deck": 52,
    "wild_jokers": False,
    "cards_seen": 0,
    "spots": 1,
    "five_small_sum": 10,
    "five_small_compare": "highest_card",
    "bet_steps": [10, 20, 50, 100],
    "least_buy_in": 200,
    "most_buy_in": 2000,
    "fee": 1,
    "quit_factor": None,
    "clocks": {"ready": 20, "call": 10, "bet": 15, "arrange": 20},
    "hands": None,
    "triples": False,
    "three_six": "off",
    "top_bid": 4,
    "push": None,
    "bid_floor": False,
    "chips": "wallet",
    "second_cut": False,
    "ties": "highest_card",
}
_PAYS = {
    "no_bull": 1,
    **{f"bull_{n}": 1 for n in range(1, 7)},
    "bull_7": 2,
    "bull_8": 2,
    "bull_9": 2,
    "bull_bull": 3,
    "four_flowers": 4,
    "five_flowers": 5,
    "five_small": 6,
    "bomb": 6,
    "straight": 5,
    "flush": 6,
    "full_house": 7,
    "straight_flush": 10,
    "pair": 3,
    "tonku": 5,
}
_BY_PRESET: dict[str, dict[str, Any]] = {
    "four": {
        "players": 4,
        "deck": 54,
        "banker": "call",
        "arranging": "manual",
        "multipliers": _PAYS | {"bull_8": 3, "bull_9": 4, "bull_bull": 5, "five_small": 5},
        "specials": ["five_small", "five_flowers"],
        "five_small_sum": 9,
    },
    "classic": {
        "players": 6,
        "banker": "pass_on",
        "arranging": "manual",
        "multipliers": _PAYS,
        "specials": ["four_flowers", "five_flowers", "five_small", "bomb"],
        "spots": 3,
        "five_small_compare": "higher_sum",
    },
    "home": {
        "players": 4,
        "banker": "rotate",
        "arranging": "automatic",
        "multipliers": _PAYS | {"bull_7": 1},
        "specials": [],
    },
    "bid": {
        "players": 6,
        "banker": "bid",
        "arranging": "automatic",
        "multipliers": _PAYS | {"bull_9": 3, "bull_bull": 4, "bomb": 8, "five_small": 9},
        "specials": [
            "straight",
            "five_flowers",
            "flush",
            "full_house",
            "bomb",
            "five_small",
            "straight_flush",
        ],
        "cards_seen": 4,
    },
    "ngau": {
        "players": 10,
        "banker": "rotate",
        "arranging": "automatic",
        "multipliers": _PAYS
        | {"bull_7": 1, "bull_8": 1, "bull_9": 1, "bull_bull": 2, "five_flowers": 7},
        "specials": ["pair", "tonku", "five_flowers"],
        "three_six": "either",
    },
}
_BY_PRESET["party"] = _BY_PRESET["bid"] | {
    "players": 10,
    "bid_floor": True,
    "bet_steps": [1, 2],
    "push": 10,
    "chips": "score",
    "fee": 0,
    "hands": 10,
    "second_cut": True,
}
UNSTATED = {name: {"preset": name, **_ALWAYS, **own} for name, own in _BY_PRESET.items()}
