"""A room's throws as data, for a notebook."""

from contextlib import closing
from os import PathLike
from pathlib import Path

from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import all_rooms
from folkwidgets.classroom.store import FILE, Store, typed_code
from folkwidgets.settings import data_folder


def room_throws(room: str | None = None, *, data: str | PathLike[str] | None = None) -> list[dict[str, str | int]]:
    """A row for each activity, group and outcome, ready for `pandas.DataFrame`. Groups left out are not in it.

    `room` is a code or a label; by default, the newest room in use. `data` is the server's data folder.

    >>> room_throws("5B", data="server-data")[0]
    {'activity': 'lesson-01', 'group': 1, 'outcome': 'dos', 'count': 5}
    """
    folder = data_folder() if data is None else Path(data).expanduser()
    if not (folder / FILE).is_file():
        raise ValueError(f"There are no rooms in {folder}. Give the server's data folder as data=.")
    with closing(Store(folder)) as store:
        known = {each: each.settings for each in all_rooms(store)}
        found = [
            each for each, its in known.items() if room is None or room == its.label or typed_code(room) == its.code
        ]
        if not found or (room is not None and len(found) > 1):
            listed = ", ".join(f"{its.code} {its.label}".strip() for its in known.values()) or "none"
            raise ValueError(f"{len(found)} rooms have the code or label {room!r}. The rooms are: {listed}.")
        rows: list[dict[str, str | int]] = []
        for (activity,) in store.rows("SELECT DISTINCT activity FROM counts WHERE room = ? ORDER BY 1", found[0].id):
            pooled = Pooled(found[0], activity)
            left_out = pooled.left_out()
            rows += (
                {"activity": activity, "group": group, "outcome": outcome, "count": count}
                for group, counts in pooled.counts().items()
                for outcome, count in counts.items()
                if group not in left_out
            )
        return rows
