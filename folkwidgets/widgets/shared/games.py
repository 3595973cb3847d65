"""Nyout and osselets at a shared table. One seat acts at a time, so there is little to add."""

from typing import Any

from folkwidgets.games.nyout.widget import Nyout
from folkwidgets.games.osselets.widget import Osselets
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.rules.osselets import OsseletsState
from folkwidgets.widgets.scene import Message
from folkwidgets.widgets.shared.table import Shared


class SharedNyout(Shared[NyoutState], Nyout):
    pass


class SharedOsselets(Shared[OsseletsState], Osselets):
    def _follow_event(self, word: str, *details: Any) -> None:
        if word == "air":
            self._in_air = details[0]
        elif word == "play on":
            self._playing_on = True
        else:
            super()._follow_event(word, *details)

    def _arrive(self) -> None:
        if self._in_air and self._tossing:
            self._judge([], None)

    def _result_shown(self) -> bool:
        return self._paused or super()._result_shown()

    def _awaited(self) -> list[int]:
        return [] if self._paused else super()._awaited()

    def _hear_toss(self, message: Message) -> None:
        super()._hear_toss(message)
        if self._in_air or self._practised:
            self._propose("air", self._in_air)

    def _play_on(self, _message: Message) -> None:
        self._propose("play on")
