"""The pictures made for the lessons."""
