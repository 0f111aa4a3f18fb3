import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts import friends
from accounts.avatars import ANIMALS, NOBODY, ROBOT
from accounts.models import Photo
from clubs.actions import clubs, endings, members
from clubs.models import AdminAct
from niuniu import paths
from tables.actions import hosting
from tables.models import HandLink
from tests.support.downloads import downloaded
from tests.support.photos import corners, picture, with_photo
from tests.support.world import NO_BULL, client_of, guest, play_hand


def sees(who, address):
    answer = client_of(who).get(address)
    assert "private" in answer["Cache-Control"]
    assert "Cookie" in answer["Vary"]
    if answer.status_code == 200:
        return corners(answer.content) == "RBRB"
    assert answer["Location"] == f"/static/faces/{address.split('/')[2]}.svg"
    assert "no-cache" in answer["Cache-Control"]
    return False


def test_every_face_has_its_drawing():
    drawn = {path.stem for path in (paths.ASSETS / "static" / "faces").glob("*.svg")}
    assert drawn == {*ANIMALS, ROBOT, NOBODY}


def test_a_photo_is_for_those_who_share_a_club_now(world):
    address = with_photo(world.ann)
    banned, left, friend = (members.join(guest(name), world.club) for name in "BLF")
    friends.ask(friend.user, world.ann.user)
    friends.ask(world.ann.user, friend.user)
    members.moderate(world.owner, AdminAct.Kind.BAN, [banned.pk])
    members.moderate(world.owner, AdminAct.Kind.REMOVE, [left.pk, friend.pk])
    applicant = members.join(guest("Applicant"), world.club, asks=True)
    rival = clubs.found(guest("Rival"), "Saturday")
    assert all(sees(who, address) for who in (world.ann, world.bob, world.owner))
    assert not any(sees(who, address) for who in (None, banned, left, friend, applicant, rival))
    assert not any(sees(world.owner, with_photo(who)) for who in (banned, left, applicant))
    endings.delete_club(world.owner)
    assert sees(world.ann, address)
    assert not sees(world.bob, address)


def test_an_old_or_made_up_address_gives_the_animal(world):
    old, _new = with_photo(world.ann), with_photo(world.ann)
    assert not sees(world.bob, old)
    assert not sees(world.bob, "/faces/ox/1.jpg")
    assert client_of(world.bob).get("/faces/cat/1.jpg").status_code == 404


def test_a_shared_hand_has_no_photo(world):
    address, room = with_photo(world.ann), world.room(world.ann, world.bob)
    play_hand(room)
    link = HandLink.objects.create(hand=room.hands.get(), member=world.ann)
    assert address in client_of(world.bob).get(f"/clubs/{world.club.pk}/members/").text
    for who in None, world.bob:
        assert address not in client_of(who).get(link.get_absolute_url(), follow=True).text


def test_the_picker_saves_or_says_why_not(world):
    client, user = client_of(world.ann), world.ann.user

    def send(**fields):
        answer = client.post("/me/face/", fields | {"in_place": ""})
        user.refresh_from_db()
        return answer

    assert send(animal="goat").status_code == 200
    assert send(photo=SimpleUploadedFile("a.jpg", picture())).status_code == 200
    before = user.avatar
    for fields, cause in (
        ({"animal": "robot"}, "twelve animals"),
        ({"photo": SimpleUploadedFile("a.jpg", b"<script>")}, "JPEG, PNG or WebP.</p>"),
    ):
        answer = send(**fields)
        assert (answer.status_code, cause in answer.text, user.avatar) == (400, True, before)
    assert before == f"goat-{Photo.objects.get().key}"
    send(remove="")
    assert (user.avatar, Photo.objects.count()) == ("goat", 0)


@pytest.mark.parametrize("order", [1, -1], ids=["one seat's", "the other's"])
def test_a_bot_is_called_one_wherever_its_name_is_whoever_has_a_great_hand(world, rig, order):
    rig(*(NO_BULL, "KS QS JS 4S 6S")[::order])
    room = world.room(world.owner)
    hosting.add_bot(room.pk, world.owner.pk)
    play_hand(room)
    hand, club = room.hands.get(), f"/clubs/{world.club.pk}/"
    lists = "", "hands/", "hands.csv", "statistics/", "ledger/", "ledger.csv"
    for url in (
        hand.get_absolute_url(),
        f"{room.get_absolute_url()}sittings/1/",
        *(club + u for u in lists),
    ):
        answer = client_of(world.owner).get(url)
        text = re.sub(r"<[^>]*>", " ", downloaded(answer) if answer.streaming else answer.text)
        after_its_name = re.findall(r"Momo\W*(\w*)", text)
        assert {word.lower() for word in after_its_name} == {"bot"}, url
