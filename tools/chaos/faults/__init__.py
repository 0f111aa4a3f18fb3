"""What a home server meets besides a crash: a freeze, a stepped clock, a full disk, a cut line.

Each touches only what the run itself has started, and never the machine's own clock or disk.
"""
