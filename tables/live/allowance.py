"""How fast one socket may send: a bucket that refills."""

import time

BURST = 100
MESSAGES_PER_SECOND = 30


class Allowance:
    def __init__(self) -> None:
        self._left = float(BURST)
        self._counted_at = time.monotonic()

    def spend(self) -> bool:
        """Count one message. False if it is one too many."""
        now = time.monotonic()
        refill = (now - self._counted_at) * MESSAGES_PER_SECOND
        self._left, self._counted_at = min(self._left + refill, BURST) - 1, now
        return self._left >= 0

    def refund(self) -> None:
        self._left += 1
