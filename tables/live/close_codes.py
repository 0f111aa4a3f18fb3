"""Why the server closed a socket."""

SHUT_OUT = 4403
"""The login or the membership has ended. The page reloads to find out which."""
FLOODING = 4429
