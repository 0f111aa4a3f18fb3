from dataclasses import replace

import pytest

from tables.engine.hand.moves import Bet, Show
from tables.engine.rules.house import CLASSIC, BankerMode, Ties
from tables.explain import explain, marked_up, sentence
from tests.support.engine import BULL_9, BULL_9_LOW, by_default, cards, new_hand, take
from tests.support.world import (
    BULL_5,
    BULL_8,
)


@pytest.mark.parametrize(
    ("dealt", "bank", "picked", "said"),
    [
        ((BULL_5, BULL_8), 500, "KS QS JS", "Bull 8 beats the banker's Bull 5: 20 × 2 = +40"),
        (
            ("KD QD JD 2D AD", "KS QS JS 2S AS"),
            500,
            "KS QS JS",
            "Both Bull 3; K♠ beats K♦: 20 × 1 = +20",
        ),
        (
            (BULL_5, "4S 6S KS 3D 4D"),
            500,
            "4S 3D 4D",
            "The three cards picked made no bull; 4♠ 6♠ K♠ would have given Bull 7.",
        ),
        ((BULL_5, "KS QS JS AS 9S"), 21, "KS QS JS", "The banker ran out: 20 of 60 paid."),
        (
            ("2S 2H 2C 2D KS", "9S 9H 9C 9D AS"),
            500,
            "",
            "Both Bomb; 9♠ 9♥ 9♣ 9♦ beats 2♠ 2♥ 2♣ 2♦: 20 × 6 = +120",
        ),
    ],
)
def test_a_sentence_says_why(rig, dealt, bank, picked, said):
    rig(*dealt)
    hand = take(
        new_hand(replace(CLASSIC, banker=BankerMode.FIXED), bank, 500),
        (1, Bet((20,))),
        (1, Show(cards(picked))),
    )
    assert said in map(str, explain(by_default(hand), 1, {}))


@pytest.mark.parametrize(
    ("ties", "to_the_player", "to_the_banker"),
    [
        (
            Ties.BANKER,
            "Both Bull 9, and the banker wins a tie: 10 × 2 = −20",
            ["Bull 9 beats every other hand: +40", "Bo, Bull 9, and the banker wins a tie: 10 × 2"],
        ),
        (
            Ties.NOBODY,
            "Both Bull 9: a tie, so neither pays.",
            ["Bull 9 beats 1, ties with 1 and loses to 0: +20", "Bo, Bull 9: a tie"],
        ),
    ],
)
def test_a_tie_is_explained_to_both_sides(rig, ties, to_the_player, to_the_banker):
    rig(BULL_9_LOW, BULL_9, BULL_5)
    hand = by_default(new_hand(replace(CLASSIC, ties=ties), 500, 500, 500))
    assert str(explain(hand, 1, {})[0]) == to_the_player
    said = " ".join(map(str, explain(hand, 0, {101: "Bo", 102: "Cy"})))
    assert [words for words in to_the_banker if words not in said] == []


def test_a_table_can_tell_a_sentences_words_from_its_amount_and_a_name_stays_text():
    said = sentence(
        "%(name)s, %(other)s: %(figures)s", name="<b>", other="x", figures="5 × 2 = +10"
    )
    words, figures = "&lt;b&gt;, x: ", '5 × 2 = <b class="up">+10</b>'
    assert marked_up(said) == words + figures
    assert marked_up(said._replace(is_plain=True)) == f'<span class="wordy">{words}</span>{figures}'
    assert marked_up(sentence("Luck card: no fee.")) == "Luck card: no fee."
