"""The tasks that a new club starts with."""

from typing import Any

from clubs.models import ClassName, Club, LuckCard, Task

Kind, Goal, Card = Task.Kind, Task.Goal, LuckCard.Kind

_DEFAULTS: list[tuple[Task.Kind, Task.Goal, int, dict[str, Any]]] = [
    (
        Kind.RANDOM,
        Goal.WIN_WITH,
        1,
        {"hand_class": ClassName.BULL_8, "within_hands": 5, "reward_chips": 80},
    ),
    (Kind.RANDOM, Goal.WIN, 3, {"within_hands": 5, "reward_chips": 80}),
    (Kind.RANDOM, Goal.STREAK, 2, {"within_hands": 5, "reward_card": Card.FREE, "card_days": 7}),
    (Kind.RANDOM, Goal.BANK, 2, {"within_hands": 6, "reward_chips": 50}),
    (
        Kind.RANDOM,
        Goal.HOLD,
        1,
        {
            "hand_class": ClassName.BULL_BULL,
            "within_hands": 8,
            "reward_card": Card.DOUBLE,
            "card_days": 7,
        },
    ),
    (Kind.DAILY, Goal.PLAY, 5, {"reward_card": Card.SHIELD, "card_days": 7}),
    (Kind.DAILY, Goal.WIN, 5, {"reward_chips": 100}),
    (Kind.DAILY, Goal.BANK, 3, {"reward_chips": 100}),
    (Kind.MILESTONE, Goal.PLAY, 100, {"reward_chips": 1000}),
    (Kind.MILESTONE, Goal.STREAK, 5, {"reward_card": Card.DOUBLE}),
    (Kind.MILESTONE, Goal.HOLD, 10, {"hand_class": ClassName.BULL_BULL, "reward_chips": 500}),
]


def install(club: Club) -> None:
    Task.objects.bulk_create(
        Task(club=club, kind=kind, goal=goal, target=target, **rest)
        for kind, goal, target, rest in _DEFAULTS
    )
