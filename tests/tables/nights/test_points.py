from tables.nights import points


def test_points_run_from_ten_to_one_and_ties_share_their_places():
    assert points.by_place(2) == [10, 1]
    assert points.by_place(4) == [10, 7, 4, 1]
    assert points.by_place(6) == [10, 8, 6, 5, 3, 1]
    assert points.by_place(10) == list(range(10, 0, -1))
    assert [points.for_score(score, [5, 5, -3, -7]) for score in (5, -3, -7)] == [9, 4, 1]
