"""The folded panels that make a link or a code, and the one that takes a group's."""

from dataclasses import dataclass
from functools import lru_cache
from random import SystemRandom

from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.parts.links import arriving, codes
from folkwidgets.play.files import BadFile
from folkwidgets.tallies.recordings import CodeMark, pooled
from folkwidgets.widgets import reading
from folkwidgets.widgets.page_address import PageAddress, is_local
from folkwidgets.widgets.scene import Child, Handler, Message, Node, el, pressed
from folkwidgets.words import _

LONGEST_IN_QR = 1000
"""Beyond this, its squares are too small to scan from a phone's screen."""


@lru_cache(maxsize=4)
def _qr_code(link: str) -> str:
    import segno

    return str(segno.make_qr(link, error="l").png_data_uri())


def _shown(link: str, *beside: Child, below: Child = None) -> Node:
    """A link as a QR code, and as text to copy."""
    fits = len(link) <= LONGEST_IN_QR
    field = el("input", value=link, readonly=True, aria_label=_("The link"))
    copy = el("button.plain", _("Copy"), type="button", data_copy=True, data_do="copy link")
    return el(
        ".link-shown",
        el("img.link-qr", src=_qr_code(link), alt=_("The link, as a QR code")) if fits else None,
        el(
            ".link-beside",
            beside,
            el(".link-line", field, copy, key=hash(link)),
            None if fits else el("p.aside", _("This link is too long for a QR code.")),
            below,
        ),
    )


def _folded(card: Card, name: str, label: str, inside: Child, on: Handler) -> Node:
    """Not a `details`, since what is inside is worked out only while it is open."""
    opener = card.button(".link-opener", name, label, aria_expanded=pressed(inside is not None), on=on)
    return el(".link-fold", opener, None if inside is None else el(".link-panel", inside), key=name)


def _says(said: tuple[str, str | None] | None) -> Node:
    text, mood = said or ("", None)
    return el("p.says", text, role="status", data_mood=mood, key="says")


@dataclass(frozen=True)
class GroupCode:
    """A group's counts, for a teacher whom its tablet cannot reach."""

    card: Card
    page: PageAddress

    def draw(self) -> Node | None:
        card, work = self.card, self.card.work
        if not work.own.total():
            return None
        last = work.last_code
        stale = last is not None and last.fingerprint != self._fingerprint()
        inside = self._inside(last) if last and not stale and card.passing.get("code shown") else None
        label = _("Our counts have changed: make a new code") if stale else _("Send our counts to the teacher")
        return _folded(card, "code", label, inside, self._fold if inside else self._make)

    def _fingerprint(self) -> int:
        return codes.fingerprint(self.card.work.recording, self.card.work.own)

    def _inside(self, last: CodeMark) -> Child:
        work = self.card.work
        code = codes.write(work.lesson, codes.GroupCounts(work.recording, work.own, last.sender, last.revision))
        beside = [
            el("p", _("Give your teacher this code, or the link. Send from one device for each group.")),
            el("p.link-code", (el("span", f"{four} ") for four in codes.spaced(code)), translate="no"),
        ]
        return _shown(f"{self.page.here}#{codes.WISH}{code}", beside) if self.page.here else beside

    def _make(self, _message: Message) -> None:
        work, now = self.card.work, self._fingerprint()
        if not (last := work.last_code):
            work.last_code = CodeMark(SystemRandom().choice(codes.SENDERS), 0, now)
        elif last.fingerprint != now:
            work.last_code = CodeMark(last.sender, last.revision + 1, now)
        self.card.passing["code shown"] = True

    def _fold(self, _message: Message) -> None:
        self.card.passing["code shown"] = False


@dataclass(frozen=True)
class CodeBox:
    """Where the class's one screen takes the groups' codes."""

    card: Card

    def draw(self) -> Node:
        inside = self._inside() if self.card.passing.get("code box") else None
        return _folded(self.card, "codes", _("From a group’s code"), inside, self._turn)

    def _inside(self) -> Child:
        card = self.card
        field = el(
            "input",
            name="code",
            aria_label=_("A group’s code or link"),
            autocomplete="off",
            autocapitalize="characters",
            autocorrect="off",
            spellcheck="false",
            data_focus=True,
            key=card.passing.get("codes taken", 0),  # An empty box for the next group.
        )
        add = el("button.plain", _("Add"), data_do=card.command("take code"), on=self._take)
        how = el("p", _("Type a group’s code, or paste its link. Each group counts once."))
        return [how, el("form.link-line", field, add), _says(card.passing.get("code said"))]

    def _turn(self, _message: Message) -> None:
        self.card.passing.update({"code box": not self.card.passing.get("code box"), "code said": None})

    def _take(self, message: Message) -> None:
        work, passing = self.card.work, self.card.passing
        try:
            sent = codes.read(work.lesson, reading.fields(message.get("form")).get("code", ""), self.card.course)
            if not isinstance(sent, codes.GroupCounts):
                raise BadFile(_("This is a homework link, with a whole class’s throws. It is not a group’s code."))
            passing["code said"] = arriving.take_group(work, sent), "right"
            passing["codes taken"] = passing.get("codes taken", 0) + 1
        except BadFile as problem:
            passing["code said"] = str(problem), "wrong"


@dataclass(frozen=True)
class HomeworkLink:
    """A link that opens the lesson with the card's pooled throws."""

    card: Card
    page: PageAddress

    def draw(self) -> Node | None:
        card, work = self.card, self.card.work
        if not work.pooled.total() or not (self.page.on_site or work.lesson.number in card.course):
            return None
        inside = self.inside() if card.passing.get("homework") else None
        return _folded(card, "homework", _("Make a homework link"), inside, self._turn)

    def inside(self) -> Child:
        card, work = self.card, self.card.work
        if not work.pooled.total():
            return el("p", _("Once the class has thrown, this gives a link that opens the lesson with its throws."))
        address = self.page.from_home(card.course.get(work.lesson.number, ""))
        if not address or card.passing.get("readdressing"):
            return self._ask_address()
        groups = [counts for n in work.counted() if (counts := +pooled([work.groups[n]], work.recording.keys))]
        link = f"{address}#{codes.WISH}{codes.write(work.lesson, codes.ClassCounts(work.recording, groups))}"
        throws = arriving.counted(work, work.pooled.total())
        local = _("This address works only on this computer or its network, so pupils cannot open it at home.")
        tools = el(
            ".row",
            el("a.quiet", f"{_('Try the link')} ↗", href=link, target="_blank", rel="noreferrer"),
            card.button(".quiet", "readdress", _("Change the site’s address"), on=self._readdress),
        )
        return _shown(
            link,
            el("p", _("This opens the lesson with the class’s {throws}. It holds no names.", throws=throws)),
            el("p.link-warning", local) if is_local(address) else None,
            below=None if self.page.on_site else tools,
        )

    def _ask_address(self) -> Child:
        card = self.card
        how = _(
            "Pupils at home cannot reach this server, so the link leads to your published copy of the site, which"
            " the command “folkwidgets site” makes. Give its address once, and this browser remembers it."
        )
        field = el(
            "input",
            name="address",
            value=self.page.published,
            aria_label=_("The address of your published site"),
            placeholder="https://",
            inputmode="url",
            autocapitalize="off",
            spellcheck="false",
        )
        use = el("button.plain", _("Use it"), data_do=card.command("address"), on=self._publish)
        return [el("p", how), el("form.link-line", field, use), _says(card.passing.get("address said"))]

    def _turn(self, _message: Message) -> None:
        passing = self.card.passing
        passing.update({"homework": not passing.get("homework"), "readdressing": False, "address said": None})

    def _readdress(self, _message: Message) -> None:
        self.card.passing["readdressing"] = True

    def _publish(self, message: Message) -> None:
        try:
            self.page.publish(reading.fields(message.get("form")).get("address", ""))
            self.card.passing.update({"readdressing": False, "address said": None})
        except BadFile as problem:
            self.card.passing["address said"] = str(problem), "wrong"
