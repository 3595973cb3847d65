"""A table on a lesson's page: how it was read, what it would change, and changing it."""
