"""The other tests rely on hearing of errors."""

from tests.browser.file_host import hosting
from tests.platforms.browsers import watch

PAGE = """<meta charset="utf-8"><body data-state="ready"><p class="fw-error">one</p><img src="two.png">
<script type="module">throw new Error("three")</script><script>Promise.reject(new Error("four"))</script>"""


def test_each_kind_of_error_is_heard_and_outlasts_the_page(tab, tmp_path):
    (tmp_path / "faulty.html").write_text(PAGE, encoding="utf-8")
    (tmp_path / "sound.html").write_text("<p>Nothing is wrong here.", encoding="utf-8")
    watch.add_to(tmp_path / "faulty.html")
    with hosting(tmp_path) as host:
        tab.open(f"{host.url}faulty.html")
        tab.until("window.name.includes('four')")
        tab.driver.get(f"{host.url}sound.html")
        errors = tab.take_errors()
    assert [sum(word in error for error in errors) for word in (": one", "two.png", "three", "four")] == [1] * 4
