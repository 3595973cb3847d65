"""Commands that make the data that ships. They run from a checkout, and are not in the wheel."""
