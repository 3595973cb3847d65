"""What a page of the static site says while Python starts, or when it cannot."""

from html import escape
from pathlib import Path

from folkwidgets.words import _

_CHECK = Path(__file__).parent / "static" / "check.js"


def words() -> dict[str, str]:
    """For static/status.js and check.js, by the name of the state."""
    return {
        "starting": _("Getting ready…"),
        "wait": _("One moment: this page is not ready yet."),
        "fetching": _("Downloading what the computer needs to think…"),
        "failed": _("A download did not finish. Check your connection, and try again."),
        "broken": _("Something went wrong, and this page has stopped."),
        "file": _("This page cannot run from a folder. Put the folder on a web host, and open it from there."),
    }


def status_html() -> str:
    """It goes after #site-page and before the widgets, so that its check has run when they are first painted."""
    return f"""<div class="site-status" data-show="starting">
<p role="status">{escape(words()["starting"])}</p>
<progress max="1" value="0" aria-label="{escape(words()["starting"])}"></progress>
<button class="page-button" type="button">{escape(_("Try again"))}</button>
</div>
<noscript><style>.site-status {{ display: none; }}</style>
<p class="page-notice">{escape(_("This page needs JavaScript, which is switched off in this browser."))}</p></noscript>
<script>{_CHECK.read_text(encoding="utf-8")}</script>"""
