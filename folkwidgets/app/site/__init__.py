"""The games and lessons as a folder of plain files, whose Python runs in the browser."""
