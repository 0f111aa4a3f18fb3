"""Which rules a room may have. Only a club's `scores_only` binds admins and the rules they save."""

from dataclasses import replace

from django.db.models import Q, QuerySet

from clubs.models import Club, Member
from common.errors import Forbidden
from tables.engine.rules import limits, rules_file
from tables.engine.rules.house import FOUR, Chips, Rules
from tables.engine.table import real_cards
from tables.models import SavedRules

from .refusing import refusing_the_illegal


def approved(club: Club) -> QuerySet[SavedRules]:
    """The saved rules that count, since any member can save some: the default, then admins'."""
    admins = club.members.filter(status=Member.Status.ACTIVE).exclude(role=Member.Role.MEMBER)
    saved = club.saved_rules.filter(Q(is_default=True) | Q(saved_by__in=admins))
    return saved.order_by("-is_default", "name")


def for_a_score(rules: Rules) -> Rules:
    """These rules played for a score. They keep their fee, uncharged, for a return to chips."""
    return replace(rules, chips=Chips.SCORE)


def for_real_cards(rules: Rules) -> Rules:
    with refusing_the_illegal():
        return real_cards.rules_for(rules)


def as_played(club: Club, rules: Rules) -> Rules:
    """The rules as this club plays them: for a score, if it keeps scores only."""
    return for_a_score(rules) if club.scores_only else rules


def _approved_rules(club: Club) -> list[Rules]:
    saved = (rules_file.from_dict(each.rules) for each in approved(club))
    return [as_played(club, rules).with_second_cut() for rules in saved]


def why_not(member: Member, rules: Rules) -> Forbidden | None:
    club, rules = member.club, rules.with_second_cut()
    if club.scores_only and not rules.is_scored:
        return Forbidden("This club keeps scores only. An admin can change that in its settings.")
    if member.is_admin or not club.limits_rooms or rules in (saved := _approved_rules(club)):
        return None
    if club.saved_rules_only and (saved or rules != _capped(club, as_played(club, FOUR))):
        return Forbidden("In this club, members' rooms use only rules that an admin has saved.")
    if rules.is_scored:
        return None
    if club.largest_bet and rules.largest_bet > club.largest_bet:
        return Forbidden(
            "In this club, the largest bet in a member's room is %(most)s, a push included.",
            most=format(club.largest_bet, ","),
        )
    if club.most_buy_in and rules.most_buy_in > club.most_buy_in:
        return Forbidden(
            "In this club, the most buy-in in a member's room is %(most)s.",
            most=format(club.most_buy_in, ","),
        )
    return None


def check(member: Member, rules: Rules) -> None:
    if refusal := why_not(member, rules):
        raise refusal


def within_caps(member: Member, rules: Rules) -> Rules:
    """The same game at stakes that they may set, so that a preset stays one tap away."""
    rules = as_played(member.club, rules)
    return _capped(member.club, rules) if why_not(member, rules) else rules


def nearest(member: Member, rules: Rules) -> Rules:
    """The closest rules they may set: `within_caps`, of another game if the club bars this."""
    if member.club.saved_rules_only and why_not(member, as_played(member.club, rules)):
        rules = next(iter(_approved_rules(member.club)), FOUR)
    return within_caps(member, rules)


def _capped(club: Club, rules: Rules) -> Rules:
    """The rules cut to the club's caps, or unchanged if their multipliers and fee need more."""
    if rules.is_scored:
        return rules
    most_buy_in = min(rules.most_buy_in, club.most_buy_in or rules.most_buy_in)
    covered = (most_buy_in - rules.fee) // rules.top_multiplier
    most_bet = club.largest_bet or rules.largest_bet
    smallest = min(rules.bet_steps[0], most_bet, covered)
    steps = (smallest, *(step for step in rules.bet_steps[1:] if step <= most_bet))
    capped = replace(
        rules,
        bet_steps=steps,
        push=rules.push if smallest * (rules.push or 0) <= most_bet else None,
        least_buy_in=min(rules.least_buy_in, most_buy_in),
        most_buy_in=most_buy_in,
    )
    return rules if limits.problems(capped) else capped
