from django.db import models


class Trial(models.Model):
    """One row, whose count changes so that there is something to write."""

    count = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return str(self.count)
