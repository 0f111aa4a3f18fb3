"""Tools that drive a real server from outside: the benchmark, the fault run, the screenshots."""
