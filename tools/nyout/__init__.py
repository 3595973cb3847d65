"""Fitting Nyout's evaluators, and studying the solved game."""
