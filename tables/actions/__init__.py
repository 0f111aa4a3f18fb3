"""What changes a room: take its table, ask the engine, write what follows. Begin with `table`."""
