from tables.history import sittings


def test_a_sitting_is_summed_up(world, hands):
    summary = sittings.summary(hands[0].room, 1)
    assert [(s.member, s.net, s.curve) for s in summary.standings] == [
        (world.ann, 20, [0, 30, 20]),
        (world.bob, -20, [0, -30, -20]),
    ]
    assert (summary.hands, summary.biggest_win.hand) == (2, hands[0])
