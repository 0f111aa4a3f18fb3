"""Cards as people type them: `10h`, `Th`, `♥10`, `10♥️`, `红桃10`, `大王`."""

import re
import unicodedata

from tables.engine.errors import Illegal
from tables.engine.rules.house import Rules

from .card import Card, Cards
from .decks import DECKS

_SPELLINGS = {
    "S": "♠ ♤ 黑桃 葵扇",
    "H": "♥ ♡ ❤ 红桃 紅桃 红心 紅心",
    "C": "♣ ♧ 梅花 草花",
    "D": "♦ ♢ 方块 方塊 方片 阶砖 階磚",
}
_SIGNS = {sign: suit for suit, signs in _SPELLINGS.items() for sign in signs.split()}
_JOKERS = {"BJ": "BJ", "小王": "BJ", "小鬼": "BJ", "RJ": "RJ", "大王": "RJ", "大鬼": "RJ"}
_RANK = "(10|[2-9ATJQK])"
_SIGN = f"({'|'.join(_SIGNS)})"
_CARD = re.compile(
    f"({'|'.join(_JOKERS)})|{_RANK}([SHCD])|([SHCD]){_RANK}|{_RANK} ?{_SIGN}|{_SIGN} ?{_RANK}"
)
_GAP = re.compile(r"""[\s,;.:/、。·"'“”‘’()\[\]「」【】]+""")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f]")


def read_cards(text: str) -> Cards:
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    plain = _GAP.sub(" ", plain).strip().upper()
    cards, at = [], 0
    while at < len(plain):
        found = _CARD.match(plain, at)
        if not found:
            word = plain[plain.rfind(" ", 0, at) + 1 :].split()[0]
            typed = re.search(re.escape(word), text, re.IGNORECASE)
            raise Illegal(
                "“%(word)s” is not a card. Write a rank and a suit, like KS or ♥10.",
                word=(typed[0] if typed else word)[:20],
            )
        cards.append(_card([part for part in found.groups() if part]))
        at = found.end() + plain.startswith(" ", found.end())
    return tuple(cards)


def _card(parts: list[str]) -> Card:
    if len(parts) == 1:
        return Card(_JOKERS[parts[0]])
    rank, suit = parts if re.fullmatch(_RANK, parts[0]) else parts[::-1]
    return Card(rank.replace("10", "T") + _SIGNS.get(suit, suit))


def read_deal(text: str, rules: Rules) -> tuple[Cards, ...]:
    """Parse hands split by `|`, refusing any that could not all have come from one deck."""
    hands = []
    seen: set[Card] = set()
    for part in text.replace("｜", "|").strip(" |").split("|"):
        cards = read_cards(part)
        if len(cards) != 5:
            raise Illegal(
                "A hand is 5 cards, but “%(hand)s” has %(count)s.",
                hand=" ".join(part.split())[:60],
                count=len(cards),
            )
        _take(cards, seen, rules)
        hands.append(cards)
    return tuple(hands)


def read_seen(text: str, rules: Rules) -> Cards:
    """Parse the three to five cards of one hand that a player may have seen."""
    cards = read_cards(text)
    if not 3 <= len(cards) <= 5:
        raise Illegal("Give 3, 4 or 5 cards, not %(count)s.", count=len(cards))
    _take(cards, set(), rules)
    return cards


def _take(cards: Cards, taken: set[Card], rules: Rules) -> None:
    for card in cards:
        if card in taken:
            raise Illegal("%(card)s appears twice in one deal.", card=card)
        if card not in DECKS[rules.deck]:
            raise _not_in_the_deck(card, rules.deck)
        taken.add(card)


def _not_in_the_deck(card: Card, deck: int) -> Illegal:
    if card.is_joker:
        return Illegal(
            "%(card)s is a joker, but these rules use %(deck)s cards.", card=card, deck=deck
        )
    return Illegal(
        "%(card)s is a face card, but these rules use %(deck)s cards.", card=card, deck=deck
    )
