import pytest

from clubs.actions import clubs, members
from clubs.models import AdminAct
from common.errors import Refused
from tests.support.client import Client
from tests.support.world import (
    assert_clean_audit,
    client_of,
    person,
    play_until,
    run_out_the_clock,
    start_hand,
    table_of,
    wallet,
)

Act = AdminAct.Kind


def test_leaving_and_rejoining_earns_no_more_starting_chips(world):
    members.leave(world.ann)
    assert wallet(members.join(world.ann.user, world.club)) == 10_000


@pytest.mark.parametrize("act", [Act.DEMOTE, Act.REMOVE, Act.BAN, Act.MUTE])
def test_an_admin_cannot_touch_the_owner_and_the_rest_of_the_batch_is_undone(world, act):
    with pytest.raises(Refused, match="owner"):
        members.moderate(world.admin, act, [world.ann.pk, world.owner.pk])
    assert world.club.members.filter(status="active", muted=False).count() == 4


def test_a_club_always_has_exactly_one_owner(world):
    with pytest.raises(Refused, match="Hand the club over"):
        members.leave(world.owner)
    with pytest.raises(Refused, match="Only the owner"):
        members.hand_over(world.admin, world.ann.pk)
    members.hand_over(world.owner, world.ann.pk)
    members.leave(world.owner)
    assert world.club.members.get(role="owner") == world.ann


def test_a_demoted_admins_open_page_can_do_nothing(world):
    members.moderate(world.owner, Act.DEMOTE, [world.admin.pk])
    with pytest.raises(Refused, match="Only an admin"):
        members.moderate(world.admin, Act.BAN, [world.ann.pk])


@pytest.mark.parametrize("ending", ["expired", "used up", "revoked"])
def test_an_invite_can_end(world, time_machine, ending):
    invite = clubs.make_invite(world.admin, hours=1, most_uses=1 if ending == "used up" else None)
    Client().post(invite.get_absolute_url(), {"nickname": "First"})
    if ending == "expired":
        time_machine.move_to(invite.expires_at)
    if ending == "revoked":
        clubs.revoke_invite(world.admin, invite.pk)
    assert "no longer good" in Client().post(invite.get_absolute_url(), {"nickname": "Second"}).text
    assert world.club.members.count() == 5


def test_with_approval_a_newcomer_gets_nothing_until_approved(world, client):
    world.set(needs_approval=True)
    link = world.room().get_absolute_url()
    assert "approve you first" in client.post(link, {"nickname": "New"}, follow=True).text
    waiting = world.club.members.get(status="pending")
    assert (wallet(waiting), client.get(world.club.get_absolute_url()).status_code) == (0, 404)
    members.moderate(world.admin, Act.APPROVE, [waiting.pk])
    assert wallet(waiting) == 10_000
    assert 'id="felt"' in client.get(link).text


def test_a_club_can_refuse_guests(world, client):
    world.set(allows_guests=False)
    link = world.room().get_absolute_url()
    assert "does not take guests" in client.post(link, {"nickname": "New"}).text
    client_of(person("Cat")).post(link)
    assert world.club.members.count() == 5


def test_a_ban_outlasts_a_new_invite_until_it_is_lifted(world):
    members.moderate(world.admin, Act.BAN, [world.ann.pk, world.bob.pk])
    link = clubs.make_invite(world.admin).get_absolute_url()
    assert client_of(world.ann).post(link).status_code == 403
    members.moderate(world.admin, Act.UNBAN, [world.ann.pk])
    assert client_of(world.ann).post(link).status_code == 302


def test_a_banned_players_hand_is_played_out_and_their_chips_go_to_their_wallet(world, rig):
    rig("KS QS JS 3S 5S", "KH QH JH 2H 3H")
    room = world.room(world.ann, world.bob)
    start_hand(room)
    members.moderate(world.admin, Act.BAN, [world.bob.pk])
    run_out_the_clock(room)
    run_out_the_clock(room)
    play_until(room)
    assert (wallet(world.bob), len(table_of(room).seats)) == (10_000 - 30 - 1, 1)
    assert_clean_audit()


@pytest.mark.parametrize("act", ["demote", "remove", "ban", "leave"])
def test_an_invite_ends_when_its_maker_is_an_admin_no_more(world, act):
    theirs, owners = clubs.make_invite(world.admin), clubs.make_invite(world.owner)
    if act == "leave":
        members.leave(world.admin)
    else:
        members.moderate(world.owner, AdminAct.Kind(act), [world.admin.pk])
    assert "no longer good" in Client().get(theirs.get_absolute_url()).text
    assert "no longer good" not in Client().get(owners.get_absolute_url()).text
