"""Tasks and luck cards. Begin with `tasks`, which counts hands and pays rewards."""
