"""What a viewer is asked to do now. Each prompt is a macro in `tables/prompts.html`."""

from accounts.bot_names import shown
from tables.engine.cards.classes import SPECIALS
from tables.engine.hand import economy
from tables.engine.hand.state import CUTS, Phase
from tables.engine.rules.house import Arranging, Rules
from tables.engine.views import OwnSpot, OwnView, PublicView, Status

from .offers import Offers
from .render import Fragment


def prompt(public: PublicView, own: OwnView | None, may: Offers) -> Fragment:
    if own and own.autoplay:
        return ("autoplay",)
    if own and own.in_hand:
        if own.dismissed:
            return ("dismissed",)
        return _my_move(public, own) if own.is_turn else _waiting(public, own)
    if may.is_match and (public.closed or public.sitting_is_over or own is None):
        return "to_the_night", public.closed or public.sitting_is_over
    if public.closed:
        return "closed", bool(public.final), public.phase is not Phase.READY
    if own is None:
        return _without_a_seat(public, may)
    if public.sitting_is_over or own.reads_final:
        return "sitting_over", public.final_sitting or public.sitting, own.reads_final
    if public.phase is not Phase.READY:
        return ("next_hand",)
    if public.paused:
        return "paused", may.resume
    if len(public.seats) < 2:
        return "alone", may.add_bot
    if economy.why_not_dealt_in(public.rules, own.stack):
        return "short", public.rules.least_to_play
    if own.is_turn:
        return "ready", may.add_bot
    return "waiting_for_ready", may.start, may.awaits_readers


def _without_a_seat(public: PublicView, may: Offers) -> Fragment:
    has_final = public.sitting_is_over and bool(public.final)
    if may.sit:
        return "watching", may.start, bool(may.place_in_queue), has_final
    return "full", may.queue, may.place_in_queue, may.second_table, may.bots_seat, has_final


def needs_picking(rules: Rules, spot: OwnSpot) -> bool:
    return rules.arranging is Arranging.MANUAL and spot.best_class not in SPECIALS


def _my_move(public: PublicView, own: OwnView) -> Fragment:
    match public.phase:
        case Phase.CALL:
            return ("call_or_pass",)
        case Phase.BID:
            return "bid", public.rules.top_bid
        case Phase.BET if own.spots_open > 1:
            return "bet_spots", own.steps, own.spots_open, own.stake_limit
        case Phase.BET:
            return "bet", own.steps, public.rules.bet_steps
        case Phase.ARRANGE:
            spot = own.spots[own.spot_to_show]
            if not needs_picking(public.rules, spot):
                return "show", spot.best_class
            return "arrange", own.spot_to_show + 1, len(own.spots)
    return ("dealing",)


def _waiting(public: PublicView, own: OwnView) -> Fragment:
    if public.phase in CUTS:
        return ("dealing",)
    if public.phase is Phase.CALL:
        return "waiting_for_call", next(
            shown(seat.person.name, seat.person.is_bot)
            for seat in public.seats
            if seat.status is Status.THINKING
        )
    return "waiting", public.phase, own.is_banker
