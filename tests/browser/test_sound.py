"""What is heard and felt, and the switch."""

from playwright.sync_api import expect

from folkwidgets.widgets.widget import _STATIC
from tests.browser.audit import PHONE
from tests.browser.playing import ready

LISTEN = """() => {
  Object.assign(window, { tones: 0, shakes: 0, pitches: [] });
  const set = AudioParam.prototype.setValueAtTime;
  AudioParam.prototype.setValueAtTime = function (value, at) { pitches.push(value); set.call(this, value, at); };
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };
  navigator.vibrate = () => shakes++;
}"""
CATCH = """async (hand) => {
  hand.click();
  Object.assign(window, { shakes: 0, pitches: [] });
  while (document.querySelector(".fw-mat").dataset.air === "up") await new Promise(requestAnimationFrame);
  hand.click();
}"""
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } });"
PEAKS = """async (source) => {
  const { SOUNDS } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  return Promise.all(Object.entries(SOUNDS).map(async ([name, sound]) => {
    const audio = new OfflineAudioContext(1, 44100, 44100);
    sound(audio, 0);
    return [name, (await audio.startRendering()).getChannelData(0).reduce((most, x) => Math.max(most, Math.abs(x)), 0)];
  }));
}"""


def test_a_slap_is_heard_and_felt_until_the_switch_is_turned_off_for_good(show):
    game = "from folkwidgets import Chouette; g = Chouette(players=3, window=60); g.play('dice 1 2 3'); g"
    page = show(game, viewport=PHONE, reduced_motion=True)
    switch = page.get_by_role("button", name="Sound")
    expect(switch).to_have_attribute("aria-pressed", "true")
    expect(page.locator("[role=status] [data-mute]")).to_have_count(0)  # It would be read out with every move.
    page.evaluate(LISTEN)
    for seat in (0, 1):
        ready(page.locator(f"[data-do='shout {seat} grelottine']")).click()
    assert page.evaluate("[tones > 0, shakes]") == [True, 2]
    for name, peak in page.evaluate(PEAKS, (_STATIC / "sounds.js").read_text(encoding="utf-8")):
        assert 0.03 < peak < 1, name

    switch.click()
    page.reload()
    expect(switch).to_have_attribute("aria-pressed", "false", timeout=90_000)
    page.evaluate(LISTEN)
    ready(page.locator("[data-do='shout 0 grelottine']")).click()
    assert page.evaluate("[tones, shakes]") == [0, 0]


def test_a_throw_is_heard_but_not_in_a_room(show):
    page = show("from folkwidgets import Dice; Dice(3, seed=1)", reduced_motion=True)
    page.evaluate(LISTEN)
    ready(page.locator("[data-action=throw]")).click()
    page.wait_for_function("tones > 0")
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<p class=page-strip>'); tones = 0")
    said = page.locator(".fw-fell").inner_text()
    ready(page.locator("[data-action=throw]")).press("Enter")
    expect(page.locator(".fw-fell")).not_to_have_text(said)
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("tones") == 0


def test_a_capture_a_win_the_chant_and_a_catch_are_each_heard(show):
    page = show(
        "from folkwidgets import Chouette, Nyout, NyoutBoard, Osselets\nfrom folkwidgets.rules import nyout",
        "NyoutBoard(nyout.position([['6', 'home'], ['8', 'start']], move_opponent=False).apply('throw 2'))",
        "g = Nyout(setup=False)\ng.state = nyout.position([['N1', 'home'], ['start', 'start']]); g.play('throw 2'); g",
        "g = Chouette(seats=['person', 'easy'], scores=[5, 20]); g.play('dice 2 2 2'); g",
        "g = Osselets(players=1, timing='slow'); g.play('cast dos dos dos dos dos'); g.play('mother 0'); g",
        layout="reading",
        reduced_motion=True,
    )
    page.evaluate(LISTEN)
    # Each is known by a pitch at which no other sound starts.
    for control, pitch in [("[data-action='6-8']", 740), ("[data-action=N1-home]", 1047), ("[data-do$=sloubi]", 330)]:
        assert pitch not in page.evaluate("pitches")
        ready(page.locator(control)).click()
        page.wait_for_function("pitch => pitches.includes(pitch)", arg=pitch)
    ready(page.locator(".fw-hand")).evaluate(CATCH)
    assert page.evaluate("[pitches.includes(400), shakes]") == [True, 1]


def test_a_notebook_starts_silent_and_the_switch_works_with_no_storage(show):
    page = show("from folkwidgets import Dice; Dice(3, seed=1)", script=NO_STORAGE)
    switch = page.get_by_role("button", name="Sound")
    page.evaluate(LISTEN)
    page.evaluate("document.body.classList.remove('page')")  # Which is how a widget knows our pages from a notebook.
    ready(page.locator("[data-action=throw]")).click()
    expect(switch).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("tones") == 0
    switch.click()
    ready(page.locator("[data-action=throw]")).click()
    page.wait_for_function("tones > 1")
