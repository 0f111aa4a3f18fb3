"""Running the server: its web process, its jobs and its data."""
