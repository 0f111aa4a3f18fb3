"""Signing in as someone who already exists: by a password, a code or a link."""
