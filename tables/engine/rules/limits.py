"""Which house rules can work."""

from collections.abc import Iterator
from dataclasses import asdict

from tables.engine.cards import decks
from tables.engine.cards.classes import ALL_CLASSES, ALL_SPECIALS, NEED_FACES
from tables.engine.errors import BadSetting

from .house import MOST_PLAYERS, MOST_SPOTS, TOP_BID, BankerMode, Rules, Ties

MOST_CHIPS = 1_000_000_000
MOST_BET = 1_000_000
MOST_STEPS = 6
MOST_MULTIPLIER = 100


def problems(rules: Rules) -> list[BadSetting]:
    """Everything wrong with these rules. Combinations are judged once each value is sound."""
    return list(_values(rules)) or list(_combinations(rules))


def _values(rules: Rules) -> Iterator[BadSetting]:
    ranges: list[tuple[str, int | None, int, int]] = [
        ("players", rules.players, 2, MOST_PLAYERS),
        ("spots", rules.spots, 1, MOST_SPOTS),
        ("five_small_sum", rules.five_small_sum, 9, 10),
        ("least_buy_in", rules.least_buy_in, 1, MOST_CHIPS),
        ("most_buy_in", rules.most_buy_in, 1, MOST_CHIPS),
        ("fee", rules.fee, 0, MOST_BET),
        ("quit_factor", rules.quit_factor, 1, MOST_MULTIPLIER),
        ("hands", rules.hands, 1, 1000),
        ("top_bid", rules.top_bid, 1, TOP_BID),
        ("push", rules.push, 2, 20),
    ]
    ranges += [("bet_steps", step, 1, MOST_BET) for step in rules.bet_steps]
    ranges += [(f"multipliers.{c}", rules.multiplier(c), 1, MOST_MULTIPLIER) for c in ALL_CLASSES]
    if rules.clocks:
        ranges += [(f"clocks.{name}", s, 2, 600) for name, s in asdict(rules.clocks).items()]
    for setting, value, low, high in ranges:
        if value is not None and not low <= value <= high:
            yield BadSetting(
                "Use a whole number from %(low)s to %(high)s.", setting, low=low, high=high
            )
    if rules.deck not in decks.DECKS:
        yield BadSetting("A deck has 40, 52 or 54 cards.", "deck")
    if rules.cards_seen not in (0, 3, 4, 5):
        yield BadSetting("Players see 0, 3, 4 or 5 cards before betting.", "cards_seen")
    if not 1 <= len(rules.bet_steps) <= MOST_STEPS:
        yield BadSetting(
            "Give from 1 to %(most)s bet steps, or nobody can bet.", "bet_steps", most=MOST_STEPS
        )
    if len(set(rules.specials) & set(ALL_SPECIALS)) != len(rules.specials):
        yield BadSetting("List only special hands, each at most once.", "specials")


def _combinations(rules: Rules) -> Iterator[BadSetting]:
    if rules.wild_jokers and not decks.has_jokers(rules.deck):
        yield BadSetting("Wild jokers need the 54-card deck.", "wild_jokers")
    if rules.players > rules.hands_in_deck:
        yield BadSetting(
            "This deck has hands for %(most)s players.", "players", most=rules.hands_in_deck
        )
    for special in rules.specials:
        if special in NEED_FACES and not decks.has_faces(rules.deck):
            setting = f"specials.{special}"
            yield BadSetting("This hand needs face cards, and the deck has none.", setting)
    if rules.push and (rules.spots > 1 or rules.banker is BankerMode.NONE):
        yield BadSetting("A push needs a banker, and one spot for each player.", "push")
    if rules.ties is not Ties.HIGHEST_CARD and rules.banker is BankerMode.NONE:
        yield BadSetting("With no banker, the highest card must break a tie.", "ties")
    if rules.second_cut and rules.cards_seen not in (3, 4):
        yield BadSetting("A second cut needs 3 or 4 cards seen before betting.", "second_cut")
    if rules.spots > 1 and rules.cards_seen:
        yield BadSetting("Seeing cards before betting allows one spot only.", "spots")
    elif rules.spots > 1 and rules.banker is BankerMode.NONE:
        yield BadSetting(
            "With no banker nobody chooses a bet, so each player has one spot.", "spots"
        )
    if not rules.is_scored:
        yield from _buy_ins(rules)


def _buy_ins(rules: Rules) -> Iterator[BadSetting]:
    if rules.least_buy_in < rules.least_to_play:
        yield BadSetting(
            "Too small to be dealt in: the smallest bet times the top multiplier, plus the fee, "
            "is %(least)s.",
            "least_buy_in",
            least=rules.least_to_play,
        )
    if rules.most_buy_in < rules.least_buy_in:
        yield BadSetting("The most buy-in cannot be below the least.", "most_buy_in")
