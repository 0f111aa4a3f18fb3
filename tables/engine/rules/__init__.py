"""House rules: what can be set, what can work, and their file. Begin with `house`."""
