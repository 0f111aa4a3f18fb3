from django.db import models


class Chore(models.Model):
    """What is left of one. It is deleted with its last step."""

    kind = models.CharField(max_length=40)
    """The name of its function, which therefore must not change."""
    arguments = models.JSONField()
    below = models.BigIntegerField()
    """The rows from this id up are done."""
    steps = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} below {self.below}"
