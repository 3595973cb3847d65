"""A module for each command, with `summary()`, `add_options(parser)` and `run(options)`.

All are imported to build the help, so each leaves its heavy imports until `run`.
"""


class Refusal(Exception):
    """Something that the user can put right, said in one line."""
