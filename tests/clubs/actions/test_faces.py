import pytest

from accounts import actions
from accounts.models import Photo, User
from clubs.actions import clubs, faces, members, returns
from clubs.models import AdminAct
from common.errors import Forbidden, Refused
from tables.actions import hosting
from tests.support.photos import with_photo
from tests.support.world import guest, table_of


def wearing(animal, name="New"):
    """A guest who was given this animal, and did not choose it."""
    user = guest(name)
    user.animal = animal
    user.save()
    return user


def face(who):
    return User.objects.get(pk=getattr(who, "user", who).pk).avatar


def test_the_first_twelve_differ_and_so_do_any_twelve_who_come_in_a_row(world):
    for number in range(22):
        members.join(wearing("ox", f"Ox {number}"), world.club)
    worn = [face(member) for member in world.club.members.order_by("pk")]
    assert all(len({*worn[first : first + 12]}) == 12 for first in range(15))


def test_a_chosen_animal_stays_though_a_neighbour_has_it(world):
    actions.wear_animal(user := guest("New"), face(world.ann))
    assert face(members.join(user, world.club)) == face(world.ann)


def test_a_face_that_changes_on_joining_a_second_club_differs_in_both(world):
    other = clubs.found(wearing(face(world.ann)), "Saturday")
    friends = [members.join(guest(f"Friend {n}"), other.club) for n in range(7)]
    room = world.room(other)
    members.join(other.user, world.club)
    neighbours = world.owner, world.admin, world.ann, world.bob, *friends
    assert face(other) not in map(face, neighbours)
    assert table_of(room).seats[0].person.avatar == face(other)


def test_a_new_face_shows_at_the_table_and_a_bot_is_a_robot(world):
    room = world.room(world.ann)
    hosting.add_bot(room.pk, world.ann.pk)
    actions.wear_animal(world.ann.user, "snake")
    assert [seat.person.avatar for seat in table_of(room).seats] == ["snake", "robot"]


def test_a_new_photo_or_an_animal_erases_the_old_photo(world):
    assert with_photo(world.ann) != with_photo(world.ann)
    assert Photo.objects.get().key == world.ann.user.photo_key
    actions.wear_animal(world.ann.user, "dog")
    assert (face(world.ann), Photo.objects.count()) == ("dog", 0)


def test_a_photo_is_erased_with_the_account(world):
    with_photo(world.ann)
    stale = User.objects.get(pk=world.ann.user_id)
    actions.delete_account(world.ann.user)
    with pytest.raises(Refused):
        with_photo(stale)
    assert (face(world.ann), Photo.objects.count()) == ("nobody", 0)


@pytest.mark.parametrize("has_own", [False, True])
def test_a_merge_leaves_one_photo_which_is_the_accounts_own_if_it_has_one(world, has_own):
    twin = members.join(guest("Twin"), world.club)
    actions.wear_animal(twin.user, "dragon")
    with_photo(twin)
    if has_own:
        actions.wear_animal(world.ann.user, "pig")
        with_photo(world.ann)
    kept, room = face(world.ann if has_own else twin), world.room(twin)
    actions.absorb_guest(world.ann.user, twin.user)
    assert face(world.ann) == table_of(room).seats[0].person.avatar == kept
    assert [(p.user, p.key) for p in Photo.objects.all()] == [(world.ann.user, kept[-32:])]


def test_a_guest_who_is_let_back_in_looks_as_before(world):
    lost = members.join(guest("Lost"), world.club)
    back = wearing(face(world.ann))
    with_photo(lost)
    before = face(lost)
    returns.use(returns.make_link(world.owner, lost), back)
    assert face(back) == before


def test_an_admin_removes_the_photo_that_they_saw_and_the_log_says_so(world):
    room = world.room(world.ann)
    with_photo(world.ann)
    seen = world.ann.user.photo_key
    with_photo(world.ann)
    with pytest.raises(Refused, match="changed their photo"):
        faces.remove_photo(world.admin, world.ann, seen)
    faces.remove_photo(world.admin, world.ann, world.ann.user.photo_key)
    assert not Photo.objects.exists()
    assert table_of(room).seats[0].person.avatar == world.ann.user.animal
    act = world.club.acts.latest("pk")
    assert (act.kind, act.actor, act.target) == (AdminAct.Kind.PHOTO, world.admin, world.ann)


def test_no_photo_is_removed_by_a_member_or_from_the_owner_or_someone_who_left(world):
    members.leave(world.bob)
    for actor, member in (
        (world.ann, world.admin),
        (world.admin, world.owner),
        (world.owner, world.bob),
    ):
        with_photo(member)
        with pytest.raises(Forbidden):
            faces.remove_photo(actor, member, member.user.photo_key)
    assert Photo.objects.count() == 3
