"""The parts that any game's screen is made of."""
