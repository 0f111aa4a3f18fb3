"""What a change to a person or a club does to all their rooms. Begin with `old_rooms`."""
