"""Osselets, Haitian knucklebones."""
