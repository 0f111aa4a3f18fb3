"""For those who work on the project. Nothing in the product imports it, and `bin/` runs it."""
