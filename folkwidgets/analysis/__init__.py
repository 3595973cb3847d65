"""Exact odds and simulation. It returns data."""
