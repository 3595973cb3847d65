"""Why a room or a table says no. A solo page can name these without loading the store."""


class Refused(Exception):
    """Something that cannot be done in a room or at a table. Its message says why, in the page's language."""


class StoreError(Refused):
    """The data could not be read or written. Nothing was changed."""
