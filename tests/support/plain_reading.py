"""The rule book read slowly and plainly. It shares no code with the engine."""

from itertools import combinations, product

RANKS = "A23456789TJQK"
PLAIN = ["no_bull", *(f"bull_{n}" for n in range(1, 10)), "bull_bull"]


def rank(card):
    return {"BJ": 14, "RJ": 15}.get(card) or RANKS.index(card[0]) + 1


def could_count_as(card, rules):
    if rank(card) > 13 and rules["wild_jokers"]:
        return range(1, 11)
    if rank(card) in (3, 6) and rules["three_six"] != "off":
        return [3, 6] if rules["three_six"] == "either" else [9 - rank(card)]
    return [min(rank(card), 10)]


def without_a_bull(cards, rules):
    ranks = sorted(map(rank, cards))
    faces, most = sum(r > 10 for r in ranks), sorted(map(ranks.count, set(ranks)))
    flush = ranks[-1] < 14 and len({card[1] for card in cards}) == 1
    straight = ranks[-1] < 14 and ranks == list(range(ranks[0], ranks[0] + 5))
    fits = {
        "four_flowers": faces == 4 and 10 in ranks,
        "five_flowers": faces == 5,
        "five_small": ranks[-1] < 5 and sum(ranks) <= rules["five_small_sum"],
        "bomb": most[-1] == 4,
        "straight": straight,
        "flush": flush,
        "full_house": most == [2, 3],
        "straight_flush": straight and flush,
    }
    return [name for name, is_so in fits.items() if is_so]


def with_a_pick(cards, three, rules):
    two = [card for card in cards if card not in three]
    for values in product(*(could_count_as(card, rules) for card in (*three, *two))):
        if sum(values[:3]) % 10 == 0 or (rules["triples"] and len(set(map(rank, three))) == 1):
            yield PLAIN[sum(values[3:]) % 10 or 10]
            if rank(two[0]) == rank(two[1]):
                yield "pair"
            if "AS" in two and max(map(rank, two)) > 10:
                yield "tonku"


def class_of(cards, picks, rules):
    """The best that any of these picks gives."""
    ladder = PLAIN + rules["specials"]
    found = ["no_bull", *without_a_bull(cards, rules)]
    found += [name for three in picks for name in with_a_pick(cards, three, rules)]
    return max((name for name in found if name in ladder), key=ladder.index)


def best_class(cards, rules):
    return class_of(cards, combinations(cards, 3), rules)


def tie_breaker(cards, three, name, rules):
    ranks = list(map(rank, cards))
    first = 0
    if name in ("bomb", "full_house"):
        first = max(ranks, key=ranks.count)
    if name == "pair":
        first = next(rank(card) for card in cards if card not in three)
    if name == "five_small":
        first = sum(ranks) * {"higher_sum": 1, "lower_sum": -1}.get(rules["five_small_compare"], 0)
    return first, max((rank(card), "JDCHS".index(card[1])) for card in cards)


def net_of_one_chip(spot, banker, rules):
    """What a spot wins from the banker. Each is its five cards and the three that were picked."""
    ladder = PLAIN + rules["specials"]
    mine, theirs = (
        class_of(five, [three] if three else [], rules) for five, three in (spot, banker)
    )
    if mine != theirs:
        wins = ladder.index(mine) > ladder.index(theirs)
    elif rules["ties"] == "nobody":
        return 0
    elif rules["ties"] == "banker":
        wins = False
    else:
        wins = tie_breaker(*spot, mine, rules) > tie_breaker(*banker, theirs, rules)
    return rules["multipliers"][mine] if wins else -rules["multipliers"][theirs]
