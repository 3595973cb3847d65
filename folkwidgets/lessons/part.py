"""What a step is made of. A part holds no state: it says how a pupil's work is drawn, marked and printed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeAlias

from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Child
from folkwidgets.words import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Row = Sequence[str | int | float]
# work.Work and parts.card.Card hold parts, so they are built on this module. Subclasses name the real types.
_Work: TypeAlias = Any
_Card: TypeAlias = Any


class Response(NamedTuple):
    """What a pupil hands in for one part."""

    answer: str
    right: bool | None = None
    attempts: Sequence[str] = ()
    draft: str = ""
    """What is in the box and has no mark."""
    throws: str = ""
    """Those that the answer was marked against, if it is about the class's."""
    note: str = ""
    """What a teacher should know about the mark."""


class Worked(NamedTuple):
    """A part's answer, as a key gives it."""

    result: str = ""
    """The figure or the option, where only one is right."""
    working: str = ""
    slips: Sequence[tuple[str, str]] = ()
    """Each usual wrong answer, with the hint that a pupil gets for it."""
    hint: str = ""
    """For any other wrong answer."""


class OnPaper(NamedTuple):
    """How a part is printed. The first five go under its prompt on the worksheet, in this order."""

    options: Sequence[str] = ()
    """Each gets a box to tick."""
    diagram: str = ""
    """Names a function of a `drawing.paper.flow.Sheet`, as "module:name", so that no page imports it."""
    note: str = ""
    """The label of one line to write on."""
    answer_unit: str | None = None
    """Unless None, there is a box for a number, with this after it."""
    lines: Sequence[int] = ()
    """How many ruled lines it may have, fewest first. It gets more where that takes no more paper."""
    counts: Literal["", "group", "class"] = ""
    """In place of all those, empty tables for the throws of one or the other."""
    key_lead: str = ""
    """What the teacher's key says before its working."""
    printouts: Sequence[str] = ()
    """The games' sheets that it needs, by name."""
    picture: Callable[[], bytes | str] | None = None
    """Gives an image file to go straight under the prompt, or words in its place."""


class Quota(NamedTuple):
    """How many throws a group is asked for, and how a total of them is worded."""

    aim: int
    counted: Callable[[int], str]


@dataclass(frozen=True)
class Part:
    key: str
    """Names the part in a pupil's kept work, so it never changes."""
    prompt: str
    """What to do or answer. It must make sense on the worksheet too."""

    asks: ClassVar[bool] = False
    """Whether the pupil answers it, so that it has a letter and a place in the key."""
    marked: ClassVar[bool] = False
    """Whether it is worth a mark even if it is left blank."""
    predicts: ClassVar[bool] = False
    """Whether its answer is final once it is done, and is looked back on at the lesson's end."""
    own_words: ClassVar[bool] = False
    """Whether its answer is free text. That could hold a name, so a room never stores it."""
    in_notebook: ClassVar[bool] = False
    """Whether it is answered in code, through `attempt`. A page leaves it out."""
    illustrates: ClassVar[bool] = False
    """Whether what it keeps is a way of looking at the throws, and no answer."""

    def sprites(self, work: _Work) -> Sequence[str]:
        """Every kept drawing that it could ever show."""
        return ()

    def draw(self, card: _Card) -> Child:
        """What goes under the prompt."""
        raise NotImplementedError

    def on_paper(self) -> OnPaper:
        return OnPaper(note=_("On the screen, I saw:"), lines=(0, 1))

    def checked(self, kept: object) -> Any:
        """What it kept, read back from a file that may have been edited. Raises Unreadable."""
        raise Unreadable

    def migrate(self, work: _Work) -> None:
        """Fill in what format 1 did not keep, once the whole work has been read."""

    def take_up(self, work: _Work, kept: Any) -> None:
        """Bring what a browser or a file kept, already checked, into a room's work."""
        work.parts[self.key] = kept

    def for_room(self, work: _Work) -> Any:
        """What a room may store of it, or None."""
        return work.parts.get(self.key)

    def throws_instead(self, work: _Work) -> str:
        """In words, the counts that it has put in place of the class's throws, if it has."""
        return ""

    def done(self, work: _Work) -> bool | None:
        """None if it is nothing to finish."""
        return None

    def response(self, work: _Work) -> Response | None:
        return None

    def attempt(self, work: _Work, value: object) -> str:
        """Mark a value from a notebook, and say how it went."""
        raise NotImplementedError

    def worked(self, work: _Work) -> Worked:
        return Worked()

    def worked_as_marked(self, work: _Work) -> Worked:
        """The same, for the throws that the pupil's answer was marked against."""
        return self.worked(work)

    def rows(self, work: _Work) -> Sequence[Row]:
        """Its chart's data under a header, for a spreadsheet. Empty while there is no chart."""
        return ()

    def plot(self, ax: "Axes", work: _Work) -> None:
        """The same chart as an image. Called only when `rows` gives some."""
        raise NotImplementedError

    def illustration(self, work: _Work) -> str:
        """HTML for the handed-in file, from a part that has neither an answer nor data."""
        return ""

    def still(self, card: _Card) -> Child:
        """What stands for `plot` where there is no matplotlib. Its buttons and fields are left out."""
        return self.draw(card)

    # For the console and the projector.

    def poll(self) -> Sequence[str]:
        """The options, if the class's votes on them are charted."""
        return ()

    def vote(self, work: _Work) -> int | None:
        return None

    def quota(self) -> Quota | None:
        return None

    def charts_pool(self) -> bool:
        return False

    def marking_basis(self, work: _Work) -> object:
        """When the class's throws change this, every pupil's progress is worked out again."""
        return None
