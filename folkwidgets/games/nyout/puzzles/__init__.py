"""Nyout puzzles whose answers come from the solved game."""
