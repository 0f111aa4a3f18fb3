from tables.engine.rules.house import FOUR
from tables.rules_form import RulesForm


def form_data(rules=FOUR, **changed):
    return {
        key: value
        for key, value in (RulesForm.showing(rules, "").data | changed).items()
        if value is not None and value is not False
    }
