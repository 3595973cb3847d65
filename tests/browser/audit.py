"""What every page owes everyone: no serious fault for axe-core, no sideways scroll, and targets that a finger can hit.

`audit(page)` checks a page as it stands; `audit(page, PHONE, PROJECTOR)` at each size, and then restores its own.
"""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Page

PHONE, PROJECTOR = (360, 740), (1920, 1080)

_FAULTS = """async (within) => {
  const brief = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < 3000);
  // Half-way through a fade or a slide, colours and sizes are not those that stay.
  await Promise.allSettled(brief.filter((each) => each.playState === "running").map((each) => each.finished));

  const { violations, incomplete } = await axe.run(within, { resultTypes: ["violations", "incomplete"] });
  const faults = violations.flatMap(({ id, nodes }) => nodes
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary.replace(/\\s+/g, " ")}`));
  // axe leaves it to a person to judge words of the very colour of their background.
  for (const { target, any } of incomplete.find(({ id }) => id === "color-contrast")?.nodes ?? []) {
    if (any.some(({ data }) => data?.messageKey === "equalRatio")) faults.push(`unseen words at ${target}`);
  }

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push(`sideways scroll of ${scrollWidth - clientWidth} px`);

  const controls = "button, input, select, textarea, summary, a[href], [role=button]";
  for (const control of document.querySelectorAll(`:is(${within}) :is(${controls})`)) {
    if (!control.checkVisibility({ visibilityProperty: true }) || control.closest("[inert]")) continue;
    if (control.matches("a") && getComputedStyle(control).display === "inline") continue;
    // A tap on a label reaches its control.
    const boxes = [control, ...(control.labels ?? [])].map((each) => each.getBoundingClientRect());
    if (boxes.some(({ width, height }) => Math.min(width, height) >= 43.5)) continue;
    const size = `${Math.round(boxes[0].width)} x ${Math.round(boxes[0].height)} px`;
    faults.push(`a target of ${size}: ${control.outerHTML.slice(0, 160)}`);
  }
  return faults;
}"""


def faults(page: Page, *sizes: tuple[int, int], within: str = "html") -> list[str]:
    """Each fault in the elements that `within` selects, as a line that starts with the window's width."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
    own = page.viewport_size
    found = []
    for size in [{"width": width, "height": height} for width, height in sizes] or [own]:
        page.set_viewport_size(size)
        found += [f"at {size['width']} px, {fault}" for fault in page.evaluate(_FAULTS, within)]
    page.set_viewport_size(own)
    return found


def audit(page: Page, *sizes: tuple[int, int], within: str = "html") -> None:
    found = faults(page, *sizes, within=within)
    assert not found, "\n".join([page.url, *found])
