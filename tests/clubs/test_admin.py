from tests.support.world import (
    client_of,
    person,
    play_until,
    start_hand,
    table_of,
)


def test_the_operators_admin_works_with_the_books_read_only(world):
    operator = person("Root")
    operator.is_staff = operator.is_superuser = True
    operator.save()
    room, client = world.room(world.ann, world.bob), client_of(operator)
    start_hand(room)
    assert (
        table_of(room).running.seed not in client.get(f"/admin/tables/room/{room.pk}/change/").text
    )
    play_until(room)
    for model, pk in (
        ("clubs/transfer", world.club.transfers.first().pk),
        ("tables/hand", room.hands.get().pk),
    ):
        assert (
            client.get(f"/admin/{model}/").status_code
            == client.get(f"/admin/{model}/{pk}/change/").status_code
            == 200
        )
        assert {
            client.post(f"/admin/{model}/{path}/").status_code
            for path in ("add", f"{pk}/change", f"{pk}/delete")
        } == {403}
