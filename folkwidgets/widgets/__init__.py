"""Canvases and controls. They show a state and pass on an action."""
