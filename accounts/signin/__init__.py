"""The ways in: as a new guest, by a code or link, or by a password. Begin with `guests`."""
