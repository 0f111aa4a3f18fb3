import json

import pytest

from niuniu import cli


def answer(capsys, tmp_path, ties, command, *words):
    (path := tmp_path / "rules.json").write_text(json.dumps({"preset": "bid", "ties": ties}))
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--rules", str(path), *words])
    return capsys.readouterr().out


def test_advise_gives_each_sides_edge_where_the_banker_wins_ties(capsys, tmp_path):
    usual, banker, nobody = (
        json.loads(answer(capsys, tmp_path, ties, "advise", "--json", "KS QS JH TD"))
        for ties in ("highest_card", "banker", "nobody")
    )
    assert (list(usual), usual["edge"]) == (["edge", "win", "outs"], 1.3817)
    assert banker["edge"] < nobody["edge"] < usual["edge"]
    assert banker["as_banker"]["edge"] == usual["edge"], "the king of spades wins ties anyway"
    assert abs(nobody["win"] + nobody["tie"] - banker["as_banker"]["win"]) < 0.0002
    assert "For the banker" in answer(capsys, tmp_path, "banker", "advise", "KS QS JH TD")


def test_judge_calls_two_hands_of_one_class_tied_unless_the_highest_card_decides(capsys, tmp_path):
    hands = "QD JD TD 4D 5C", "5D 6C 8C KC QC", "KS QS JS 4S 5H"
    usual, nobody = (
        json.loads(answer(capsys, tmp_path, ties, "judge", "--json", *hands))
        for ties in ("highest_card", "nobody")
    )
    assert (usual["best"], "tied" in usual, nobody["tied"]) == (2, False, [0, 2])
    assert answer(capsys, tmp_path, "nobody", "judge", *hands).count("← tied") == 2
