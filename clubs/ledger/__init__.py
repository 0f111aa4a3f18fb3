"""Play chips. Begin with `books`, the only module that writes a transfer."""
