from tables.engine.cards import shuffle
from tests.support.engine import SEED


def test_the_published_vectors_are_reproduced():
    seal = shuffle.digest(SEED)
    assert (seal[:8], seal[-8:]) == ("630dcd29", "1bd710dd")
    assert (
        " ".join(shuffle.shuffled(52, SEED, ["11" * 32, "22" * 32])[:10])
        == "6D 8D QC 2H 4D TS 4H JC AH 7C"
    )
    assert " ".join(shuffle.shuffled(54, SEED, [])[:10]) == "RJ KC 6S KS JS 9D 4H JC AD 3D"


def test_any_seat_can_be_drawn():
    assert {shuffle.draw(f"{n:064x}", shuffle.BANKER_LABEL, [0, 2, 5]) for n in range(30)} == {
        0,
        2,
        5,
    }
