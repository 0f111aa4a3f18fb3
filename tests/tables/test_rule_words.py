import re
from pathlib import Path

from django.contrib.staticfiles import finders

from tables.engine.cards.classes import ALL_SPECIALS, BULL_SPECIALS
from tables.learning.sums import BESIDE_A_BULL
from tables.rule_words import SPECIAL_NOTES


def test_every_special_hand_is_described_and_has_a_rank_in_the_editor():
    script = Path(finders.find("js/lib/rule-choices.js")).read_text()
    in_the_editor = re.search(r'USUAL_ORDER =\s*"(.*)"', script)[1].split()
    assert set(ALL_SPECIALS) == set(SPECIAL_NOTES) == set(in_the_editor)
    assert set(BULL_SPECIALS) == set(BESIDE_A_BULL)
