"""`bin/chaos`, the fault run. Begin with `run`, and see docs/reliability.md."""
