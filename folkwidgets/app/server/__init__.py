"""Standalone Voila, cut down to our pages."""
