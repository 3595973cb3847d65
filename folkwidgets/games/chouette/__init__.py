"""Cul-de-Chouette, the French dice game."""
