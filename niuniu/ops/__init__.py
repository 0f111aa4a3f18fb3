"""Looking after an installation: its data, backups, upgrades and health. Begin with `data`."""
