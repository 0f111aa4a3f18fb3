"""What one socket has been shown, and so what it must be sent next."""

import time
from collections import defaultdict
from typing import Any

from tables.engine import views
from tables.engine.hand import Hand, Phase
from tables.engine.rules import Arranging
from tables.engine.seating import buy_in_range
from tables.engine.views import OwnView
from tables.explain import explain
from tables.quick_json import dumps

from . import prompts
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
        self._result: Fragment = ("nothing",)

    def update(self, version: int, scene: Scene, room: RoomInfo, viewer: Viewer) -> str:
        """The message that brings this screen up to date."""
        own = None if self.is_tv else views.own(scene.table, viewer.person.member)
        is_host = not self.is_tv and (viewer.is_admin or room.host == viewer.person.member)
        receipt = self._turn_to(scene, viewer)
        private = {} if self.is_tv else _private(scene, own, room, viewer, is_host=is_host)
        private["result"] = self._result
        private["title"] = "title", room.name, room.host_name
        is_in_step = self._public is scene.before
        public = scene.changes if is_in_step else differing(scene.fragments, self._public)
        changes = public | differing(private, self._private)
        self._public, self._private = scene.fragments, private
        changed = [f'"{name}":{as_json(self.language, new)}' for name, new in changes.items()]
        return (
            f'{{"type":"table","version":{version},"now":{time.time():.3f},"table":{scene.summary_json},'
            f'"you":{dumps(_you(own, is_host))}{receipt},"html":{{{",".join(changed)}}}}}'
        )

    def _turn_to(self, scene: Scene, viewer: Viewer) -> str:
        """When a hand has newly ended, work out its sentences, and return its receipt to send."""
        hand = scene.public.finished
        number = hand.number if hand else None
        is_new, self._finished = number != self._finished, number
        if is_new or "scores" in scene.changes:  # The sentences hold names, which may change.
            self._result = self._result_of(hand, scene, viewer) if hand else ("nothing",)
        return f',"receipt":{scene.receipt_json}' if hand and is_new else ""

    def _result_of(self, hand: Hand, scene: Scene, viewer: Viewer) -> Fragment:
        names = defaultdict(str, {score.member: score.name for score in scene.public.scores})
        return "result", explain(
            hand, None if self.is_tv else hand.seat_of(viewer.person.member), names
        )


def _private(
    scene: Scene, own: OwnView | None, room: RoomInfo, viewer: Viewer, *, is_host: bool
) -> dict[str, Fragment]:
    public, rules = scene.public, scene.public.rules
    stack = own.stack if own else 0
    runs_it = is_host and not public.closed
    fragments: dict[str, Fragment] = {
        "me": ("me", viewer.person),
        "chips": (
            "chips",
            viewer.wallet,
            own and stack,
            own and own.top_ups,
            *buy_in_range(scene.table.rules, stack),
        ),
        "prompt": ("prompt", *prompts.prompt(public, own, is_host=is_host)),
        "exit": (
            "exit",
            own is not None,
            own and own.in_hand,
            own and own.leaving,
            own and own.quit_price,
        ),
        "tasks": ("tasks", viewer.tasks, viewer.zone),
        "luck": ("luck", viewer.luck_cards, room.allows_luck, own is not None and own.takes_luck),
        "hosting": ("hosting", room, public.paused) if runs_it else ("nothing",),
        "mine": ("nothing",),
    }
    if own and own.spots:
        spot = own.spots[own.spot_to_show]
        can_pick = (
            public.phase is Phase.ARRANGE
            and own.is_turn
            and rules.arranging is Arranging.MANUAL
            and spot.best_class not in rules.specials
        )
        fragments["mine"] = (
            "mine",
            spot.cards,
            spot.backs,
            spot.hand_class,
            can_pick,
            rules.wild_jokers,
        )
    return fragments


def _you(own: OwnView | None, is_host: bool) -> dict[str, Any]:
    if own is None:
        return {"seat": None, "turn": False, "host": is_host}
    you: dict[str, Any] = {"seat": own.seat, "turn": own.is_turn, "host": is_host}
    if own.steps:
        you["steps"] = own.steps
    if own.spots:
        you |= {
            "cards": [spot.cards for spot in own.spots],
            "spot": own.spot_to_show,
            "hint": own.spots[own.spot_to_show].hint,
        }
    return you
