"""Size limits that Django's settings and the server beneath them both need."""

MOST_BODY_BYTES = 256 * 1024
WAL_BYTES = 4 * 2**20
"""SQLite's write-ahead log is moved into its file once it is longer."""
