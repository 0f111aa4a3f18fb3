"""What seen cards are worth against one unknown hand. See docs/coach.md."""
