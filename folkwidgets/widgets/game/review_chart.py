"""The review's chart, and its account of luck and choices. They are plain markup, so the page needs no matplotlib."""

from collections.abc import Callable

from folkwidgets.widgets.game.advice import Story
from folkwidgets.widgets.scene import Handler, Node, el
from folkwidgets.words import _, percent
from folkwidgets.words import coach as words


def curve(story: Story, side: int, at: int, name: str, seek: Handler) -> Node:
    """One side's chance after each action. An unseen slider lies over it, for a finger and for the arrow keys."""
    chances = [each[side] for each in story.chances]
    last = max(len(chances) - 1, 1)
    heights = [round(200 * (1 - chance)) for chance in chances]
    corners = (n for n in range(len(heights)) if n in (0, last) or len(set(heights[n - 1 : n + 2])) > 1)
    line = " ".join(f"{n},{heights[n]}" for n in corners)
    pins = (
        el("i.pin", str(n), css={"x": (slip.step + 1) / last, "y": chances[slip.step + 1]})
        for n, slip in enumerate(story.slips, start=1)
    )
    slider = el("input", type="range", name="step", min=0, max=len(chances) - 1, value=at, aria_label=_("Move by move"))
    return el(
        "figure.curve",
        el(
            "figcaption",
            el("span", words.shares(name, chances[0], chances[-1])),
            el("small", words.exactness(story.exact)),
        ),
        el(".axis", (el("span", percent(share)) for share in (1, 0.5, 0)), aria_hidden="true"),
        el(
            "form.area",
            el(
                "svg",
                el("polygon", points=f"-9,210 -9,{heights[0]} {line} {last + 9},{heights[-1]} {last + 9},210"),
                viewBox=f"0 0 {last} 200",
                preserveAspectRatio="none",
                aria_hidden="true",
            ),
            el("span.cursor", css={"x": at / last, "y": chances[at]}),
            el(".pins", pins, aria_hidden="true"),
            slider,
            data_do="seek",
            on=seek,
        ),
        key="curve",
    )


def ledger(story: Story, side: int, of_hand: Callable[[float], tuple[str, str]]) -> Node:
    """Four parts that add up to the change in the side's chance.

    They are bars with no figures: over a long game, luck can give back many times what choices keep losing.
    """
    luck, hand = story.luck[side], story.hand[side]
    own, others = story.own_choices[side], story.others_choices[side]
    parts = [(_("Luck"), luck, words.luck(luck)), (_("Own choices"), own, words.choices(own))]
    if len(story.luck) > 1:
        parts.append((_("Others' choices"), others, words.rivals(others)))
    if any(story.hand):
        title, comment = of_hand(hand)
        parts.append((title, hand, comment))
    widest = max(0.25, *(abs(share) for _name, share, _said in parts))
    rows = (
        el(
            "li",
            el("span", el("b", name), el("small", said)),
            el("span.swing", css={"by": abs(share) / widest}, data_loss=share < 0),
        )
        for name, share, said in parts
    )
    scale = el("p.aside", el("span", _("← hurt")), el("span", _("helped →")), aria_hidden="true")
    weighed = [(abs(share), name) for name, share, _said in parts]
    most = _("What counted most: {part}", part=max(weighed)[1]) if max(weighed)[0] >= 0.05 else ""
    return el(".ledger", el("header", el("b", most), scale), el("ul", rows), key="ledger")
