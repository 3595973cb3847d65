"""A game in progress: its record of actions, and where its throws come from."""
