"""Counts every past sitting as it stands, and turns the chips' daily tallies into totals.

The hands are read one at a time, and only their payments and classes. It repeats the rules of
`tables.actions.rows.stretches` as they were when it was written, since those are free to change.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from itertools import groupby, islice, permutations
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from django.db import migrations

PARTS = 25_200
DAWN, LONG_BREAK = timedelta(hours=6), timedelta(hours=1)
GREAT = """bull_bull pair tonku straight flush full_house four_flowers five_flowers bomb five_small
    straight_flush"""
RARITY = {name: 10 * place for place, name in enumerate(GREAT.split(), 1)}
BATCH = 500


class Spot(msgspec.Struct):
    hand_class: str | None = None


class Player(msgspec.Struct):
    seat: int
    member: int
    spots: list[Spot] = []
    penalty: int = 0


class Payment(msgspec.Struct):
    payer: int
    payee: int
    paid: int


class Rules(msgspec.Struct):
    bet_steps: list[int]
    chips: str = "wallet"


class Hand(msgspec.Struct):
    rules: Rules
    players: list[Player]
    payments: list[Payment] = []
    quitter: int | None = None


def spans_of(evening: date, season: int) -> list[tuple[str, int]]:
    return [
        ("day", evening.toordinal()),
        ("week", evening.toordinal() - evening.weekday()),
        ("month", evening.replace(day=1).toordinal()),
        ("year", evening.replace(month=1, day=1).toordinal()),
        ("season", season),
        ("all", 0),
    ]


class Past:
    """One club's. Only its totals are held until the end."""

    def __init__(self, apps: Any, alias: str, club: Any) -> None:
        self.apps, self.alias, self.club, self.zone = apps, alias, club, ZoneInfo(club.time_zone)
        people = club.members.exclude(status="bot").values_list("pk", "merged_into")
        self.people = {pk: kept or pk for pk, kept in people}
        self.seasons = list(club.acts.filter(kind="season").values_list("created_at", "amount"))
        self.totals: dict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
        self.rivalries: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
        self.before_dawn: dict[tuple[int, date, int], Counter[str]] = defaultdict(Counter)
        self.stretches: list[tuple[Any, dict[int, Counter[Any]]]] = []
        self.great_hands: list[dict[str, Any]] = []

    def rows(self, label: str) -> Any:
        return self.apps.get_model(label).objects.using(self.alias)

    def store(self, label: str, rows: Iterable[dict[str, Any]]) -> None:
        stored, left = self.rows(label), iter(rows)
        while batch := [stored.model(**row) for row in islice(left, BATCH)]:
            stored.bulk_create(batch)

    def evening_of(self, moment: datetime) -> date:
        return (moment.astimezone(self.zone) - DAWN).date()

    def season_at(self, moment: datetime) -> int:
        return max((number for began, number in self.seasons if began <= moment), default=1)

    def count(self) -> None:
        for room in list(self.club.rooms.values_list("pk", flat=True)):
            hands = self.rows("tables.Hand").filter(room=room).order_by("number")
            found = hands.values_list("sitting", "pk", "ended_at", "record").iterator(BATCH)
            for sitting, its_hands in groupby(found, key=lambda row: row[0]):
                self.count_sitting(room, sitting, its_hands)
        self.store_stretches()
        self.count_chips()
        keys = "board", "period", "number", "member_id"
        self.store(
            "clubs.Total",
            (
                {"club_id": self.club.pk, **dict(zip(keys, key, strict=True)), **counts}
                for key, counts in self.totals.items()
            ),
        )
        self.store(
            "tables.Rivalry",
            (
                {"member_id": a, "other_id": b, **counts}
                for (a, b), counts in self.rivalries.items()
            ),
        )

    def count_sitting(self, room: int, sitting: int, hands: Iterable[Any]) -> None:
        stretch: Any = None
        results: dict[int, Counter[Any]] = {}
        for _, hand_id, ended_at, record in hands:
            try:
                hand = msgspec.json.decode(record, type=Hand)
            except ValueError:  # It is damaged, and the audit says so.
                continue
            evening = self.evening_of(ended_at)
            members = {
                p.seat: self.people[p.member] for p in hand.players if p.member in self.people
            }
            lines = dict(lines_of(hand, members))
            if hand.rules.chips == "wallet" and ended_at.astimezone(self.zone).date() > evening:
                self.note_before_dawn(hand, members, lines, ended_at)
            if not lines:
                continue
            if stretch is None or (
                evening > stretch.evening and ended_at - stretch.last_hand_at >= LONG_BREAK
            ):
                if len(self.stretches) >= BATCH:
                    self.store_stretches()
                stretch = self.rows("tables.Stretch").model(
                    club_id=self.club.pk,
                    room_id=room,
                    sitting=sitting,
                    evening=evening,
                    season=self.season_at(ended_at),
                )
                self.stretches.append((stretch, results := defaultdict(Counter)))
            stretch.hands += hand.quitter is None
            stretch.last_hand_at = ended_at
            for player in hand.players:
                if line := lines.get(player.seat):
                    results[members[player.seat]].update(line)
                    rarities = (RARITY.get(spot.hand_class or "", 0) for spot in player.spots)
                    if line["hands"] and (rarity := max(rarities, default=0)):
                        results[members[player.seat]]["great_hands"] += 1
                        where = {"club_id": self.club.pk, "hand_id": hand_id, "seat": player.seat}
                        what = {"evening": stretch.evening, "rarity": rarity, "net": line["net"]}
                        self.great_hands.append({"member_id": members[player.seat]} | where | what)

    def store_stretches(self) -> None:
        for stretch, results in self.stretches:
            stretch.counts = sum(result["hands"] > 0 for result in results.values()) > 1
            best = max(result["score"] for result in results.values())
            for result in results.values():
                result["has_won"] = result["score"] == best > 0
            if stretch.counts:
                self.add_up(stretch, results)
        self.rows("tables.Stretch").bulk_create(stretch for stretch, _ in self.stretches)
        self.store(
            "tables.Result",
            (
                {
                    "stretch_id": stretch.pk,
                    "member_id": member,
                    "versus": {str(key): net for key, net in result.items() if type(key) is int},
                    **{key: figure for key, figure in result.items() if type(key) is str},
                }
                for stretch, results in self.stretches
                for member, result in results.items()
            ),
        )
        self.store("tables.GreatHand", self.great_hands)
        self.stretches, self.great_hands = [], []

    def add_up(self, stretch: Any, results: dict[int, Counter[Any]]) -> None:
        for span in spans_of(stretch.evening, stretch.season):
            for member, result in results.items():
                self.totals["sittings", *span, member].update(
                    played=1,
                    won=int(result["has_won"]),
                    net=result["net"],
                    great_hands=result["great_hands"],
                )
        for (member, own), (other, theirs) in permutations(results.items(), 2):
            self.rivalries[member, other].update(
                sittings=1,
                ahead=int(own["score"] > theirs["score"]),
                behind=int(own["score"] < theirs["score"]),
                net=own[other],
            )

    def note_before_dawn(
        self, hand: Hand, members: dict[int, int], lines: dict[int, Counter[Any]], at: datetime
    ) -> None:
        """The tallies went by the calendar, so this hand is in the day after its evening."""
        for seat, member in members.items():
            line = lines.get(seat, Counter())
            whole = sum(p.paid * ((p.payee == seat) - (p.payer == seat)) for p in hand.payments)
            self.before_dawn[member, at.astimezone(self.zone).date(), self.season_at(at)].update(
                played=line["hands"],
                won=int(line["score"] > 0),
                net=line["score"],
                from_bots=whole - line["score"],
            )

    def count_chips(self) -> None:
        """Every tally is kept whole, since the hands do not say what the daily limit took back."""
        tallies = self.rows("clubs.Tally").filter(member__club=self.club, is_scored=False)
        for tally in tallies.iterator(BATCH):
            late = Counter(
                played=tally.hands, won=tally.wins, net=tally.net, from_bots=tally.from_bots
            )
            early = self.before_dawn.get((tally.member_id, tally.day, tally.season), Counter())
            if early["played"] > tally.hands or early["won"] > tally.wins:
                early = Counter()  # The club has changed its zone since.
            elif early["played"] == tally.hands > 0:
                early["won"], early["net"] = tally.wins, tally.net
            late.subtract(early)
            for evening, counts in (tally.day - timedelta(days=1), early), (tally.day, late):
                for span in spans_of(evening, tally.season) if any(counts.values()) else ():
                    self.totals["chips", *span, tally.member_id].update(counts)


def lines_of(hand: Hand, members: dict[int, int]) -> Iterator[tuple[int, Counter[Any]]]:
    """By seat, the figures by their names, and the net from each other member by their id."""
    bet = hand.rules.bet_steps[0]
    for player in hand.players:
        if player.seat not in members:
            continue
        line: Counter[Any] = Counter()
        if player.penalty and hand.rules.chips == "score" and len(members) > 1:
            line.update(score=-player.penalty, net=-(player.penalty * PARTS // bet))
        for payment in hand.payments:
            sign = (payment.payee == player.seat) - (payment.payer == player.seat)
            other = payment.payer if sign > 0 else payment.payee
            if sign and other in members:
                line["hands"] = 1
                line["score"] += sign * payment.paid
                for key in "net", members[other]:
                    line[key] += sign * (payment.paid * PARTS // bet)
        if line:
            yield player.seat, line


def count_the_past(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for club in list(apps.get_model("clubs", "Club").objects.using(alias)):
        Past(apps, alias, club).count()


class Migration(migrations.Migration):
    dependencies = [("clubs", "0016_totals"), ("tables", "0020_records")]
    operations = [migrations.RunPython(count_the_past, migrations.RunPython.noop)]
