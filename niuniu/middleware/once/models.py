from django.db import models
from django.utils import timezone


class Answer(models.Model):
    """Where a form led when it was last sent."""

    key = models.CharField(primary_key=True, max_length=64)
    """A hash of the form's key. The key itself is what gets the cookies below."""
    content = models.CharField(max_length=64)
    """A hash of what was sent, salted with the key, since it may have held a password."""
    held = models.JSONField()
    """The session and CSRF cookies that came with it."""
    location = models.TextField()
    cookies = models.JSONField()
    """Those that the answer set: each name, with its value and its attributes."""
    language = models.CharField(max_length=8, default="en")
    given_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"answer of {self.given_at}"
