"""Live tables: sockets in, HTML out."""
