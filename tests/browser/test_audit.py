"""The audit finds each kind of fault."""

from tests.browser.audit import PHONE, PROJECTOR, faults


def test_the_audit_notices_what_shuts_someone_out(server, visits):
    page = visits.open(f"{server.url}nowhere")
    for html, fault in [
        ("<p style='color: #ddd'>Too pale</p>", "color-contrast"),
        ("<p style='color: red; background: red'>Red on red</p>", "unseen words"),
        ("<button style='width: 50px; height: 50px'></button>", "button-name"),
        ("<p style='width: 400px'>Too wide</p>", "sideways scroll"),
        ("<button style='width: 50px; height: 40px'>Low</button>", "a target of 50 x 40 px"),
        ("<a href='/' style='display: block'>Thin</a>", "a target of"),
    ]:
        page.evaluate("html => document.querySelector('main').innerHTML = html", html)
        [found] = faults(page, PHONE)
        assert fault in found
    page.evaluate("document.querySelector('main').innerHTML = '<p>A <a href=/>link</a> in a sentence.</p>'")
    assert not faults(page, PHONE, PROJECTOR)
