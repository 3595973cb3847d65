"""Lesson 10a."""
