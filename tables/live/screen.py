"""What one socket has been shown, and so what it must be sent next."""

import time
from collections import defaultdict
from typing import Any

from tables.engine import views
from tables.engine.cards import counting
from tables.engine.cards.judging import bulls
from tables.engine.codec import dumps
from tables.engine.hand.state import Phase
from tables.engine.table.seat_changes import buy_in_range
from tables.engine.views import OwnView, PublicView
from tables.explain import explain

from . import prompts
from .offers import Offers, offers
from .render import Fragment, as_json, differing
from .scene import Scene
from .viewer import RoomInfo, Viewer


class Screen:
    def __init__(self, language: str, *, is_tv: bool) -> None:
        self.language = language
        self.is_tv = is_tv
        self._public: dict[str, Fragment] = {}
        self._private: dict[str, Fragment] = {}
        self._finished: int | None = None
        self._names: dict[int, object] = {}
        self._result: Fragment = ("nothing",)

    def update(self, version: int, scene: Scene, room: RoomInfo, viewer: Viewer) -> str:
        """The message that brings this screen up to date."""
        member = viewer.person.member
        own = None if self.is_tv else views.own(scene.table, member)
        authority = room.authority_of(viewer, scene.table)
        is_host = authority.may_run_it and not self.is_tv
        receipt = self._turn_to(scene, viewer)
        private = {} if self.is_tv else _private(scene, own, room, viewer, is_host=is_host)
        private["result"], private["scores"] = self._result, _scores(scene.public, own)
        is_in_step = self._public is scene.before
        public = scene.changes if is_in_step else differing(scene.fragments, self._public)
        changes = public | differing(private, self._private)
        self._public, self._private = scene.fragments, private
        changed = [f'"{name}":{as_json(self.language, new)}' for name, new in changes.items()]
        you = _you(own, is_host) | _picks(scene.public, own)
        if viewer.is_muted or not authority.may_watch:
            you["silent"] = True
        return (
            f'{{"type":"table","version":{version},"now":{time.time():.3f},"table":{scene.summary_json},'
            f'"you":{dumps(you)}{receipt},"html":{{{",".join(changed)}}}}}'
        )

    def _turn_to(self, scene: Scene, viewer: Viewer) -> str:
        """When a hand has newly ended, work out its sentences, and return its receipt to send."""
        hand = scene.public.finished
        if hand is None:
            self._finished, self._result = None, ("nothing",)
            return ""
        is_new, self._finished = hand.number != self._finished, hand.number
        if is_new or scene.names != self._names:
            self._names = scene.names
            seat = None if self.is_tv else hand.seat_of(viewer.person.member)
            names = defaultdict(str, scene.names)
            self._result = "result", explain(hand, seat, names, viewer.luck_cap)
        return f',"receipt":{scene.receipt_json}' if is_new else ""


def _scores(public: PublicView, own: OwnView | None) -> Fragment:
    """Someone else's Play again takes the final scores from nobody who is still reading them."""
    has_moved_on = public.played or public.phase is not Phase.READY
    if public.final and (own.reads_final if own else not has_moved_on):
        return "scores", public.final, public.final_sitting
    return "scores", public.scores, public.sitting


def _poll(public: PublicView, names: dict[int, object], may: Offers) -> Fragment:
    if (poll := public.poll) is None:
        return ("nothing",)
    return "poll", names.get(poll.ayes[0], ""), len(poll.ayes), len(poll.noes), may.vote


def _private(
    scene: Scene, own: OwnView | None, room: RoomInfo, viewer: Viewer, *, is_host: bool
) -> dict[str, Fragment]:
    public, rules, member = scene.public, scene.public.rules, viewer.person.member
    stack, may = own.stack if own else 0, offers(scene.table, viewer, is_host=is_host)
    stands_in = not viewer.is_admin and room.host != member
    fragments: dict[str, Fragment] = {
        "me": ("me", viewer.person),
        "chips": (
            "chips",
            viewer.wallet,
            own and stack,
            own and own.top_ups,
            *buy_in_range(scene.table.rules, stack),
            may.sit or may.stay,
            viewer.has_relief,
        )
        if not scene.table.rules.is_scored
        else ("score", own and stack),
        "prompt": ("prompt", *prompts.prompt(public, own, may)),
        "exit": (
            "exit",
            own is not None,
            own and own.in_hand and not own.dismissed,
            own and own.leaving,
            own and own.quit_price,
            may.stay,
            rules.is_scored,
        )
        if not may.is_match
        else ("match_exit", own is not None),
        "tasks": ("tasks", viewer.tasks, viewer.zone),
        "luck": (
            "luck",
            viewer.luck_cards,
            room.allows_luck and not rules.is_scored,
            bool(own and own.takes_luck),
        ),
        "hosting": (
            "hosting",
            room,
            public.paused,
            may.add_bot,
            may.start,
            stands_in,
            rules.is_scored,
        )
        if is_host and not public.closed
        else ("nothing",),
        "my-seat": ("my_seat", may.stay, may.propose_end),
        "autoplay": ("autoplay_button", may.autoplay),
        "notices": ("notices", viewer.notices, may.autoplay) if viewer.notices else ("nothing",),
        "poll": _poll(public, scene.names if public.poll else {}, may),
        "mine": ("nothing",),
    }
    if own and own.spots:
        spot = own.spots[own.spot_to_show]
        points = tuple(counting.values(rules)[card] for card in spot.cards)
        fragments["mine"] = (
            "mine",
            spot.cards,
            spot.backs,
            _can_pick(public, own),
            points,
        )
    elif shown := next(
        (s.spots for s in public.seats if s.person.member == member and s.net is not None), ()
    ):
        fragments["mine"] = "mine_shown", max(shown, key=lambda spot: spot.multiplier)
    return fragments


def _can_pick(public: PublicView, own: OwnView) -> bool:
    is_due = public.phase is Phase.ARRANGE and own.is_turn and not own.autoplay
    return is_due and prompts.needs_picking(public.rules, own.spots[own.spot_to_show])


def _picks(public: PublicView, own: OwnView | None) -> dict[str, Any]:
    """Every three that make a bull, with what they count as, so that the page needs no rules."""
    if not (own and _can_pick(public, own)):
        return {}
    found = bulls(own.spots[own.spot_to_show].cards, public.rules)
    return {"bulls": {" ".join(bull.three): bull.values[:3] for bull in found}}


def _you(own: OwnView | None, is_host: bool) -> dict[str, Any]:
    if own is None:
        return {"seat": None, "turn": False, "host": is_host}
    you: dict[str, Any] = {"seat": own.seat, "turn": own.is_turn, "host": is_host}
    if own.autoplay:
        you["autoplay"] = True
    if own.has_new_rules:
        you["new_rules"] = True
    if own.slip:
        you["slip"] = own.slip
    if own.steps:
        you["steps"] = own.steps
    if own.spots:
        you |= {
            "cards": [spot.cards for spot in own.spots],
            "spot": own.spot_to_show,
            "hint": own.spots[own.spot_to_show].hint,
        }
    return you
