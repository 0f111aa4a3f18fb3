"""`python -m tools.art` makes static/fonts and static/art again from their npm packages."""
