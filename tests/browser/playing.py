"""Playing each game in a real page, as a person would: by what is on the screen."""

from playwright.sync_api import Locator, Page, expect

from folkwidgets.rules.chouette import combination


def arrived(page: Page) -> None:
    """Wait for the game that a link led to. The site shows its first scene before it can be played."""
    page.wait_for_function("document.querySelector('body[data-state=ready] .fw')", polling=20)


def move_number(page: Page) -> str:
    return page.locator(".fw").get_attribute("data-move")


def ready(target: Locator) -> Locator:
    """Wait until it takes presses. `click` and `tap` do so by themselves, but keys, `force` and bare places don't."""
    target.evaluate("async element => { while (element.dataset.early) await new Promise(requestAnimationFrame) }")
    return target


def press(page: Page, target, how: str) -> None:
    """By "click", "tap" or "keys". By keys, it is reached with Tab alone."""
    ready(target)
    if how != "keys":
        getattr(target, how)()
        return
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def play(page: Page, selector: str, how: str = "click") -> None:
    """Press something that makes a move, and wait for the move."""
    before = move_number(page)
    press(page, page.locator(selector).locator("visible=true").first, how)
    moved_on(page, before)


def moved_on(page: Page, before: str) -> None:
    page.wait_for_function("before => document.querySelector('.fw').dataset.move !== before", arg=before)


def offered(page: Page, selector: str) -> bool:
    return page.locator(selector).locator("visible=true").count() > 0


def to_the_end(page: Page, step, how: str = "click", most: int = 400) -> None:
    for _ in range(most):
        # One reading: between two, the computer could make its last move.
        before, over, computer = page.locator(".fw").evaluate(
            "game => [game.dataset.move, ...['.fw-result', '[data-do=computer]'].map(s => !!game.querySelector(s))]"
        )
        if over:
            expect(page.locator("[data-do=again]")).to_be_visible()
            return
        if computer:
            moved_on(page, before)
        else:
            step(page, how)
    raise AssertionError("the game did not end")


def nyout_step(page: Page, how: str) -> None:
    if not offered(page, "[data-action]"):
        own = page.locator("[data-select]:not([data-rival])")
        press(page, own.last if own.count() else page.locator("[data-select]").first, how)
        page.wait_for_selector("[data-action]")
    play(page, "[data-action]", how)


def dice_shown(page: Page) -> list[int]:
    faces = page.locator(".fw-centre .fw-die").evaluate_all("dice => dice.map(die => die.dataset.sprite)")
    return sorted(int(face[-1]) for face in faces)


def landed(page: Page) -> None:
    page.wait_for_function(
        """() => { const bar = document.querySelector("[data-race]")?.getAnimations()[0];
                   const gone = !document.querySelector("[data-race]");
                   const early = document.querySelector("[data-caller][data-early]");
                   return gone || (!early && bar?.currentTime > bar?.effect.getTiming().delay + 20) }"""
    )


def chouette_step(page: Page, how: str) -> None:
    """The thrower shouts whatever there is to shout, and nobody else does anything."""
    before = move_number(page)
    if offered(page, "[data-do='go on']"):
        if (made := combination(dice_shown(page))) != "nothing":
            press(page, page.locator(f".fw-seat[data-turn] [data-do$=' {made}']"), how)
            expect(page.locator("[data-mood=right]")).to_be_visible()
        if move_number(page) == before:
            play(page, "[data-do='go on']", how)
    elif offered(page, "[data-race], .fw-clock"):
        landed(page)
        if (made := combination(dice_shown(page))) != "nothing":
            shout = ready(page.locator(f".fw-seat[data-turn] [data-do$=' {made}']"))
            if how == "keys":
                page.keyboard.press(shout.get_attribute("data-key"))
            else:
                getattr(shout, how)(force=True)
        moved_on(page, before)
    elif offered(page, ".fw-chant"):
        moved_on(page, before)
    else:
        play(page, "[data-action=throw], [data-action=pass], [data-do=numbers]", how)


def toss(page: Page, bones, how: str) -> None:
    before, hand = move_number(page), ready(page.locator(".fw-hand"))
    box = hand.bounding_box()
    spots = [bone.bounding_box() for bone in bones]
    keys = [bone.get_attribute("data-key") for bone in bones]

    def touch(spot, key):
        x, y = spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2
        {
            "keys": lambda: page.keyboard.press(key),
            "tap": lambda: page.touchscreen.tap(x, y),
            "click": lambda: page.mouse.click(x, y),
        }[how]()

    touch(box, "Space")
    for spot, key in zip(spots, keys, strict=True):
        touch(spot, key)
    page.wait_for_function("document.querySelector('.fw-mat').dataset.air !== 'up'")
    if move_number(page) == before:
        touch(box, "Space")
    moved_on(page, before)


def osselets_step(page: Page, how: str) -> None:
    if offered(page, "[data-action]"):
        right = page.locator("[data-action^=mother]:not([aria-label$=dos])")
        play(page, "[data-action^=mother]:not([aria-label$=dos])" if right.count() else "[data-action]", how)
        return
    size = int(page.locator(".fw-ladder [aria-current] b").inner_text()[0])
    wrong = page.locator(".fw-thing[data-turn]").all()
    bones = wrong[:1] or page.locator(".fw-ground .fw-thing").locator("visible=true").all()[:size]
    if page.locator("[data-flight]").count():
        toss(page, bones, how)
        return
    for bone in bones:
        press(page, bone, how)
        expect(bone).to_have_attribute("aria-pressed", "true")
    play(page, ".fw-hand", how)
