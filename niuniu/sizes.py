"""Django's settings and the server beneath them both need this, and neither imports the other."""

MOST_BODY_BYTES = 256 * 1024
