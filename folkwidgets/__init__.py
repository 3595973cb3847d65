"""Three folk games as Jupyter widgets."""
