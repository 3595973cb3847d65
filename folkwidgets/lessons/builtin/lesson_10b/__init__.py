"""Lesson 10b."""
