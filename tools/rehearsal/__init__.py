"""`bin/rehearse`: a seeded evening in real browsers. See docs/reliability.md."""
