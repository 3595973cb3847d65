"""The zip for 64-bit Windows, with Python and everything else in it. `python run.py bundle` builds it."""
