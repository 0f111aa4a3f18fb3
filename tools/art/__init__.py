"""`python -m tools.art` makes static/art, faces and fonts again from their npm packages."""
