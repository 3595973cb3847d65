"""A class's table pasted into a lesson."""

from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit
from tests.browser.hosts import on_both

TABLE = "Group\tdos\tcreux\ti\ts\nOwls\t12\t11\t4\t3\nBats\t13\t12\t2\t3\nPractice\t5\t5\t0\t0\n"


@on_both
def test_a_table_is_pasted_changed_taken_and_pasted_again_after_a_reload(open_page):
    page = open_page("lesson-01", viewport=PHONE, touch=True, reduced_motion=True)
    pool = page.locator("[data-part=class]")

    def press(command):
        page.locator(f"[data-do='{command}']").click()

    def read(table):
        pool.locator("summary").tap()
        pool.locator("textarea").fill(table)
        press("class paste")
        pool.get_by_label("Row 4").select_option("passed")

    press("faces 0")
    expect(page.locator("[data-do='faces 0']")).to_have_attribute("aria-pressed", "true")
    press("faces lock")
    read(TABLE)
    expect(pool).to_contain_text("60 real throws in all")
    audit(page, PHONE, within="[data-part=class]")
    press("class take")
    expect(pool.locator(".fw-groups small")).to_have_text(["0", "30", "30"])
    expect(pool.locator(".fw-says")).to_be_in_viewport()
    expect(pool.locator("textarea")).to_have_value("")  # Or the next paste would be added to this one.

    page.reload()
    expect(pool.locator(".fw-groups small")).to_have_text(["0", "30", "30"], timeout=90_000)
    read(TABLE.replace("13", "14"))
    expect(pool).to_contain_text("61 real throws in all")
    press("class take")
    expect(pool.locator(".fw-groups small")).to_have_text(["0", "30", "31"])
