"""Counts that travel with no server: a class's in a homework link, and a group's in a link or a typed code."""
