import pytest

from clubs.actions import endings
from niuniu.ops import backup_folder, daily_backup
from tests.support.world import guest


@pytest.mark.sqlite_only
def test_no_number_of_stops_loses_the_backup_from_before_a_club_was_deleted(
    live_world, settings, tmp_path
):
    settings.BACKUP_DIR = tmp_path
    before = daily_backup.back_up(backup_folder.unused)
    held = before.read_bytes()
    endings.delete_club(live_world.owner)
    made = []
    for number in range(10):
        guest(f"Guest {number}")
        made.append(daily_backup.back_up(backup_folder.unused))
    assert backup_folder.ours() == [before, *made[-3:]]
    assert before.read_bytes() == held


@pytest.mark.sqlite_only
def test_a_backup_made_by_hand_is_the_days_last_and_spares_a_deleted_club(
    live_world, settings, tmp_path
):
    settings.BACKUP_DIR = tmp_path
    stops = [daily_backup.back_up(backup_folder.unused) for _ in range(4)]
    assert daily_backup.back_up() == stops[-1]
    endings.delete_club(live_world.owner)
    after = daily_backup.back_up()
    assert backup_folder.ours()[-2:] == [stops[-1], after]
