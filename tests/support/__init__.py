"""What several tests share. Begin with `world`, a club made through the real actions."""
