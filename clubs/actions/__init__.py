"""What changes a club or its members, under the club's lock. Begin with `members`."""
