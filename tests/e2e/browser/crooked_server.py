"""`niuniu`, but it swaps the first card that it deals for the last in the deck."""

from niuniu.cli import main
from tables.engine.cards import shuffle

honest = shuffle.shuffled


def crooked(*arguments):
    first, *middle, last = honest(*arguments)
    return last, *middle, first


shuffle.shuffled = crooked
main()
