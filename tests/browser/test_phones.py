"""On a phone, upright or on its side, nothing lies on a button and the tools are in view.

The scenes are played in Python and painted into one real page, so that hundreds need only one kernel.
"""

import json
from pathlib import Path

import folkwidgets.widgets
from folkwidgets import Chouette, Nyout, Osselets
from folkwidgets.game_list import game_named
from folkwidgets.rules import chouette, nyout
from folkwidgets.words.language import speaking
from tests.widgets.screen import Screen

PHONES = [(390, 720), (360, 640), (720, 390), (640, 360)]
SMALLEST = [(360, 640), (375, 553), (320, 568)]
"""These are held only for two players with no coach."""
NAMES = ["A name that is really long", "Another long name", *(f"Player {n}" for n in "cdefgh")]
SCORES = [10, 70, 90, 88, 91, 85, 86, 95]
TREE = (Path(folkwidgets.widgets.__file__).parent / "static/tree.js").read_text(encoding="utf-8")
# After the page's own, which are in its body.
ADD_STYLES = "css => document.body.append(Object.assign(document.createElement('style'), { textContent: css }))"

MEASURE = """(scenes) => scenes.flatMap(([name, tree]) => {
  paint(JSON.parse(tree));
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const depth = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
  const faults = new Set();
  const apart = all(`.fw-seat, .fw-centre :is(.fw-thing, .fw-row > *, .fw-key, .fw-clock, .fw-chant),
    .fw-say, .fw-tools, .fw-coach, .fw-board, .fw-tray`);
  apart.forEach((one, n) => apart.slice(0, n).forEach((other) => {
    if (depth(box(one), box(other)) > 2) faults.add(`${one.className} lies on ${other.className}`);
  }));
  const middle = (element) => [box(element).x + box(element).width / 2, box(element).y + box(element).height / 2];
  for (const each of all(".fw-ground .fw-thing:enabled")) {
    if (!each.contains(document.elementFromPoint(...middle(each)))) faults.add("a bone is covered");
  }
  for (const each of all(".fw-round button:enabled")) {
    // Eight players' guesses have 35 px each on a phone's side.
    const least = each.matches(".fw-guess") && innerWidth > innerHeight ? 34 : 43.5;
    if (Math.min(box(each).width, box(each).height) < least) faults.add(`${each.className} is too small`);
  }
  const { scrollHeight, scrollWidth } = document.documentElement;
  if (scrollHeight > innerHeight + 1) faults.add(`${scrollHeight - innerHeight} px below the fold`);
  if (scrollWidth > innerWidth) faults.add("sideways scroll");
  for (const each of all(".fw-tools > *")) if (box(each).bottom > innerHeight + 1) faults.add("tools below the fold");
  for (const each of all(".fw-round, .fw-result")) {
    const more = each.scrollHeight - each.clientHeight;
    if (more > 3) faults.add(`${each.className} scrolls by ${more} px`);
  }
  for (const each of all(".fw-shout, .fw-raise, .fw-centre .fw-row > button")) {
    if (each.scrollWidth > each.clientWidth + 1) faults.add(`words too wide for ${each.className}`);
  }
  return [...faults].map((fault) => `${innerWidth} x ${innerHeight}, ${name}: ${fault}`);
})"""


class OneSeat(Chouette):
    """Laid out as at a shared table, where a device has the buttons of one seat."""

    def _near(self):
        return 1

    def _may(self, seat):
        return seat == 1


def chouette_moments(players, kind=Chouette, **manner):
    game = kind(names=NAMES[:players], seed=1, negative="floor", **manner)
    opening = chouette.start(players=players, scores=SCORES[:players], negative="floor")
    for name, actions in {
        "opening": [],
        "pair": ["pass", "dice 2 2 5"],
        "guesses": ["pass", "dice 2 2 5", "sirop 5"],
        "chant": ["pass", "dice 3 3 3", "call 0"],
    }.items():
        game.state = opening
        for action in actions:
            game.play(action)
        yield name, game
    if manner.get("mode") == "referee":
        screen = Screen(game)
        screen.click("number 1", form={"number": "200"})
        screen.click("numbers")
        yield "stop past the end", game
    game.state = opening
    game.play("pass")
    game.play("dice 2 2 5")
    game.play("call 0")
    yield "next turn", game


def moments(coach):
    referee, untimed = {"mode": "referee"}, {"timing": "untimed"}
    for players, manner in [(2, {}), (4, {}), (5, {}), (8, {}), (4, referee), (8, referee), (8, untimed)]:
        for name, game in chouette_moments(players, coach=coach, **manner):
            yield f"chouette {players} {' '.join(manner.values())} {name}", game
    if not coach:
        yield from ((f"one seat of 8 {name}", game) for name, game in chouette_moments(8, OneSeat))
    for kind, players in ((Nyout, 2), (Nyout, 4), (Osselets, 2), (Osselets, 8)):
        for mode in ("screen", "referee"):
            game = kind(names=NAMES[:players], seed=1, mode=mode, coach=coach)
            yield f"{kind.__name__} {players} {mode} opening", game
            game.play("throw")
            yield f"{kind.__name__} {players} {mode} thrown", game


def scenes(language):
    sprites, found = {}, []
    with speaking(language):
        for coach in (False, True):
            for name, game in moments(coach):
                sprites |= game._sprites
                found.append([f"{language} {name}{' coach' * coach}", json.dumps(Screen(game).tree)])
    return sprites, found


def scenes_for_two(language):
    """As a page of their own has them, with the room for Safari's reminder."""
    found = []
    with speaking(language):
        for kind in (Nyout, Chouette, Osselets):
            screen = Screen(kind(seed=1, remember=True)).recall()
            found.append([f"{language} {kind.__name__}", json.dumps(screen.tree)])
        for name, game in chouette_moments(2, remember=True):
            found.append([f"{language} chouette {name}", json.dumps(Screen(game).tree)])
        won = Nyout(seed=1, remember=True)
        won.state = nyout.position([["N1", "home"], ["8", "start"]])
        won.play("throw 2")
        won.play("N1-home")
        found.append([f"{language} result", json.dumps(Screen(won).tree)])
    return found


def painter(page, sprites):
    page.evaluate(
        f"""(sprites) => {{ {TREE.replace("export ", "")}
        const url = (name) => `data:image/svg+xml,${{encodeURIComponent(sprites[name])}}`;
        const urls = Object.fromEntries(Object.keys(sprites).map((name) => [name, url(name)]));
        const shown = document.querySelector(".fw"), host = shown.parentElement;
        let part;
        window.paint = (tree) => {{
          part = update(part, tree, (name) => urls[name], []);
          if (!part.element.isConnected) host.replaceChildren(part.element);
        }} }}""",
        sprites,
    )


def test_nothing_covers_a_button_and_nothing_is_below_the_fold(open_page, monkeypatch):
    # The coach's panel has one size whatever it says, so it may stay thinking.
    monkeypatch.setattr("folkwidgets.widgets.game.coach.Coach._advice", lambda _coach, _state: None)
    page = open_page("chouette", viewport=PHONES[0], touch=True, reduced_motion=True)
    (sprites, english), (_, french) = scenes("en"), scenes("fr")
    painter(page, sprites)
    for name in ("nyout", "osselets"):
        page.evaluate(ADD_STYLES, game_named(name).styles)
    faults = []
    for width, height in PHONES:
        page.set_viewport_size({"width": width, "height": height})
        faults += page.evaluate(MEASURE, english + french)
    page.evaluate("document.documentElement.dataset.fwWebkit = ''")
    for_two = scenes_for_two("en") + scenes_for_two("fr")
    for width, height in SMALLEST:
        page.set_viewport_size({"width": width, "height": height})
        faults += page.evaluate(MEASURE, for_two)
    assert page.locator(".fw-reminder-room").is_visible()
    assert not faults, "\n".join(faults)
