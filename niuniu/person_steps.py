"""All that is touched, in order, when two people turn out to be one, or when one is deleted.

Every column that points at a user or a member is on both of that model's lists, and a test fails
until a new one is. The row of a user or a member is never deleted, since the books name it.
"""

from accounts import actions as accounts
from accounts import friends, ownership
from clubs import standings
from clubs.actions import doubles, endings, erasing, last_seen, merging
from clubs.ledger import daily_limit
from common.steps import call, delete, keep, move
from tables.actions.club_wide import departures, locks
from tables.actions.rows import counting, stretches
from tables.nights import departures as nights

_BOOKS = (
    "clubs.Account.member",
    "clubs.AdminAct.actor",
    "clubs.AdminAct.target",
    "clubs.AdminAct.recipients",
    "clubs.ChargeTotal.member",
    "tables.Sitting.winner",
    "tables.Room.opened_by",
    "tables.Notice.about",
)
"""These say who did what, by id. A page follows `Member.current` to the name."""
_RECORDS = (
    "tables.Result.member",
    "tables.Rivalry.member",
    "tables.Rivalry.other",
    "tables.GreatHand.member",
)
_ADMIN_SITE = ("admin.LogEntry.user",)
"""What staff did in Django's admin."""

LOCK = [call(locks.lock_all_that_is_theirs)]

MERGE_USERS = [
    call(merging.bring_clubs_along, "clubs.Member.user"),  # With MERGE_MEMBERS, where both belong.
    move("tables.Invitation.sender"),
    call(departures.pass_invitations, "tables.Invitation.friend"),
    call(friends.inherit_all, "accounts.Friendship.asker", "accounts.Friendship.asked"),
    call(accounts.inherit_face, "accounts.Photo.user"),
    # The guest is erased next, and these go with them.
    keep("accounts.SignInCode.user", "accounts.MovedLogin.user"),
    keep("account.EmailAddress.user", *_ADMIN_SITE),
    keep("accounts.Site.owner"),  # It is never a guest.
]

MERGE_MEMBERS = [
    keep("clubs.ReturnLink.member"),  # `pass_to` has deleted those of both.
    delete("clubs.ReturnLink.made_by"),
    call(departures.join_seats, "tables.Seat.member", "tables.Room.host"),
    call(counting.merge, "tables.Participation.member", "tables.Count.member"),
    call(departures.pass_chat, "tables.ChatLine.member"),
    call(departures.pass_links, "tables.HandLink.member"),
    delete("tables.Notice.member"),
    move("tables.SavedRules.saved_by"),
    call(nights.join_entries, "nights.Entry.member"),
    delete("nights.MemberZone.member"),  # The next night's page that they open says it again.
    move("tv.Tv.paired_by"),
    move("clubs.Invite.made_by"),
    move("clubs.Debt.member"),
    call(merging.join_wallets),
    call(doubles.take_back_cards),
    move("clubs.LuckCard.member"),
    call(daily_limit.merge, "clubs.Draw.member"),
    call(last_seen.merge, "clubs.LastSeen.member"),
    call(standings.join_chips, "clubs.Total.member"),
    call(merging.join_progress, "clubs.Progress.member"),
    move("clubs.Member.merged_into"),  # Until here, each of the two has its own `ids()`.
    call(doubles.mark_claimed),
    call(stretches.merge, *_RECORDS),
    keep(*_BOOKS),
]

ERASE_USER = [
    call(endings.leave_every_club, "clubs.Member.user"),  # With ERASE_MEMBER, in each.
    delete("tables.Invitation.sender"),
    delete("tables.Invitation.friend"),
    delete("accounts.Friendship.asker"),
    delete("accounts.Friendship.asked"),
    delete("accounts.SignInCode.user"),
    delete("accounts.MovedLogin.user"),
    call(ownership.release_if_owner, "accounts.Site.owner"),
    delete("accounts.Photo.user"),
    delete("account.EmailAddress.user"),
    call(accounts.blank),
    keep(*_ADMIN_SITE),
]

ERASE_MEMBER = [
    call(erasing.erase_name),
    call(departures.erase_chat, "tables.ChatLine.member"),
    call(departures.erase_room_names),
    call(departures.erase_names_of_rules, "tables.SavedRules.saved_by"),
    call(nights.erase_names),
    delete("nights.MemberZone.member"),
    # They then leave the club, and `members.see_out` deals with these as for anyone who does.
    keep("tables.Seat.member", "tables.Room.host", "tables.HandLink.member", "tv.Tv.paired_by"),
    keep("clubs.Invite.made_by", "clubs.ReturnLink.made_by", "clubs.ReturnLink.member"),
    # These hold no words of theirs.
    keep("clubs.Member.merged_into", "clubs.LastSeen.member", "tables.Notice.member"),
    keep(
        "clubs.Debt.member", "clubs.Draw.member", "clubs.LuckCard.member", "clubs.Progress.member"
    ),
    keep("clubs.Total.member", "tables.Count.member", "tables.Participation.member", *_RECORDS),
    keep("nights.Entry.member", *_BOOKS),
]
