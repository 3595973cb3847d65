"""The widgets in JupyterLab, where a callback may run on another thread."""

from playwright.sync_api import expect


def test_a_click_on_the_dice_reaches_python(show_in_lab):
    page = show_in_lab(
        "import ipywidgets\n"
        "from folkwidgets import Dice\n"
        "dice, label = Dice(3, seed=1), ipywidgets.Label('waiting').add_class('report')\n"
        "dice.observe(lambda change: setattr(label, 'value', f'{len(change.new)} dice fell'), 'value')\n"
        "ipywidgets.VBox([label, dice])"
    )
    page.locator("[data-action=throw]").first.click()
    expect(page.locator(".report")).to_have_text("3 dice fell")
