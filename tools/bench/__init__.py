"""`bin/bench`, the benchmark. Begin with `__main__`, and see docs/performance.md."""
