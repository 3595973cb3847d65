"""Tables of real throws, in and out. docs/teach/throws.md says what is read.

Reading has two steps. `proposal` gives each row and column a role, and `adding` works out the counts from the roles
alone, so a person who changes a role changes the counts.
"""

from folkwidgets.tallies.export import as_rows
from folkwidgets.tallies.reading import Reading, RowOrColumn
from folkwidgets.tallies.roles import Doubt, Option
from folkwidgets.tallies.spreadsheet import Spreadsheet, Unsure, read

__all__ = ["Doubt", "Option", "Reading", "RowOrColumn", "Spreadsheet", "Unsure", "as_rows", "read"]
