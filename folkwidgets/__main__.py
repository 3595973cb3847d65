"""`python -m folkwidgets` is the `folkwidgets` command."""

from folkwidgets.app.command import main

if __name__ == "__main__":
    raise SystemExit(main())
