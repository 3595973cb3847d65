"""A folder for each game, with all about it but its rules."""
