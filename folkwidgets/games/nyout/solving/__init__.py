"""Best play in Nyout: exact tables for small games, and a search over an evaluator for the rest."""
