"""The server's addresses, as the site has them."""

import re
from collections.abc import Collection

from folkwidgets.app.site.paper import file_name

SERVER_ONLY = ("class", "contest", "odds", "projector", "table", "teachers-guide", "tour")
"""Pages that need a room, a shared table or Jupyter's own widgets, or that are about those."""

_TO_THE_SERVER = re.compile(rf"\]\((?:{'|'.join(SERVER_ONLY)})\.ipynb")
_PAGE = re.compile(r'(?<= href=")((?:\.\./)?[\w-]+)\.ipynb(?=[#"])')
_SHEET = re.compile(r'(?<= href=")((?:\.\./)?paper/)([\w-]+)\.pdf\?paper=(\w+)')
_IN_THE_FOLDER = re.compile(r'(?<= href=")(?:paper/|teacher/|([\w-]+)\.html)')
_LINK_TO_A_PAGE = re.compile(r'<a href="[\w-]+\.ipynb[^>]*>(.*?)</a>', re.DOTALL)


def without_server_offers(markdown: str) -> str:
    """A paragraph that leads to a page that the site cannot have is left out."""
    return "\n\n".join(each for each in markdown.split("\n\n") if not _TO_THE_SERVER.search(each))


def to_files(html: str) -> str:
    html = _PAGE.sub(r"\1.html", html)
    return _SHEET.sub(lambda link: link[1] + file_name(link[2], link[3]), html)


def to_fallback(html: str, own: Collection[str], code: str) -> str:
    """A partial language's folder has only its `own` pages. The rest are in the folder of `code`."""
    return _IN_THE_FOLDER.sub(lambda link: link[0] if link[1] in own else f"../{code}/{link[0]}", html)


def unlinked(html: str) -> str:
    """For a page that stands alone."""
    return _LINK_TO_A_PAGE.sub(r"\1", html)
