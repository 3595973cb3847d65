"""Our server beside stock Voila, for one pupil and for a class. docs/contribute/figures.md gives the method."""
