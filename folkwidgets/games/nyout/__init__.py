"""Nyout, Korea's race game."""
