"""What some houses add to the game. Each is asked by one seam: `hands.py` or `stakes.py`."""
