import pytest

from tables.engine.cards.notation import read_cards, read_deal
from tables.engine.errors import Illegal
from tables.engine.rules.house import CLASSIC


@pytest.mark.parametrize(
    "text", ["10h", "Th", "tH", "♥10", "10♥️", "红桃10", "紅心 10", "１０Ｈ", "h10", "♡T"]
)
def test_a_card_is_read_as_people_type_it(text):
    assert read_cards(text) == ("TH",)


@pytest.mark.parametrize(
    "text",
    ["as,大王，小王、♦2；3c", "AS RJ bj 2♦　梅花3", "A♠大王小王方块2♣3", "[AS, RJ, BJ, 2D, 3C]"],
)
def test_cards_are_parted_by_any_punctuation_or_none(text):
    assert read_cards(text) == ("AS", "RJ", "BJ", "2D", "3C")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("AS KS QS JS", "“AS KS QS JS” has 4"),
        ("AS KS QS JS 1x", "“1x” is not a card"),
        ("AS KS QS JS 11H", "“11H” is not a card"),
        ("AS KS QS JS TS | 2H 3H 4H 5H as", "AS appears twice"),
        ("AS KS QS JS 大王", "RJ is a joker"),
    ],
)
def test_a_bad_deal_is_refused_by_name(text, named):
    with pytest.raises(Illegal, match=named):
        read_deal(text, CLASSIC)
