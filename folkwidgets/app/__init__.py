"""The `folkwidgets` command and its Voila server."""
