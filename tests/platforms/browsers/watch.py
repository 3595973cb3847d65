"""A script that goes first in each page under test, since WebKit's driver reports no errors."""

# `window.name` outlasts a reload or a link, and the product does not use it.
_SCRIPT = """<script>(() => {
  const note = (text) => { window.name += String(text).replaceAll("\\n", " ") + "\\n" };
  addEventListener("error", ({ message, filename, lineno, target }) =>
    note(message ? `${message} at ${filename}:${lineno}` : `not loaded: ${target.src ?? target.href}`), true);
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} ${reason?.stack}`));
  new MutationObserver((_, observer) => {
    const error = document.querySelector(".fw-error:not([hidden]), .page-failed");
    if (!error) return;
    observer.disconnect();
    note(`shown on the page: ${error.textContent}`);
  }).observe(document, { childList: true, subtree: true, attributeFilter: ["class", "hidden"] });
})(); window.watched = true</script>"""
_AFTER = '<meta charset="utf-8">'

SERVER_PRELUDE = f"""import jinja2; read = jinja2.FileSystemLoader.get_source; \
jinja2.FileSystemLoader.get_source = lambda *given: \
((found := read(*given))[0].replace({_AFTER!r}, {_AFTER + _SCRIPT!r}), *found[1:])"""


def add_to(file):
    file.write_text(file.read_text(encoding="utf-8").replace(_AFTER, _AFTER + _SCRIPT, 1), encoding="utf-8")
