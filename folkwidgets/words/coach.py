"""What the coach and the review say in any game."""

import re

from folkwidgets.words.language import _, percent

EVEN = 0.05
"""Luck or a hand that moved the chance by less than this was about even."""
SAME = 0.0005
"""Chances closer than this are written alike."""
_ROUNDING = 1e-12


def chance(share: float, digits: int = 0) -> str:
    """Never 0% or 100% for a game that is still open."""
    least = 0.01 / 10**digits
    if 0 < share <= least / 2:
        return "<" + percent(least, digits)
    return ">" + percent(1 - least, digits) if 1 - least / 2 <= share < 1 - _ROUNDING else percent(share, digits)


def exactness(exact: bool) -> str:
    return _("exact") if exact else _("estimate")


def _one_stop(text: str) -> str:
    """A quoted shout ends its sentence by itself."""
    return re.sub(r"([!?]\s?»)\.", r"\1", text)


def hint(choice: str, reason: str) -> str:
    return _one_stop(_("{choice}. {reason}", choice=choice, reason=reason))


def in_the_game(choice: str) -> str:
    return _one_stop(_("In the game: {choice}.", choice=choice))


# The review.


def let_go(name: str) -> str:
    return _("{name} could have won from here, and missed it.", name=name)


def shares(name: str, start: float, end: float) -> str:
    return _("{name}: from {start} to {end}", name=name, start=chance(start), end=chance(end))


def cost(name: str, best: float, played: float) -> str:
    return _("{name}: {played} instead of {best}", name=name, played=percent(played, 1), best=percent(best, 1))


def luck(share: float) -> str:
    if abs(share) < EVEN:
        return _("The throws were about even.")
    return _("The throws were kind.") if share > 0 else _("The throws were unkind.")


def choices(share: float) -> str:
    if share > -0.005:
        return _("The choices gave almost nothing away.")
    return _("The choices gave a little away.") if share > -0.1 else _("Better choices would have helped a lot.")


def rivals(share: float) -> str:
    return _("The others' mistakes helped.") if share >= 0.005 else _("The others gave nothing away.")


def verdict(tried: float, played: float, best: float) -> str:
    """How a second try compares with what was played, and with the best."""
    values = {"tried": percent(tried, 1), "played": percent(played, 1), "best": percent(best, 1)}
    if best - tried < SAME:
        return _("That is the best choice! It gives {tried}, and your move in the game gave {played}.", **values)
    if abs(tried - played) < SAME:
        return _("That gives {tried}, the same as in the game. The best choice gives {best}.", **values)
    if tried > played:
        return _("Better! That gives {tried}, up from {played} in the game. The best choice gives {best}.", **values)
    return _("That gives {tried}, less than the {played} in the game. The best choice gives {best}.", **values)
