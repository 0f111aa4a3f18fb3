"""The pages of rooms and hands. `lobby` leads to `room`, whose live part is in `tables.live`."""
