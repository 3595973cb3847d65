"""tsc checks only a script that asks for it, which is how the first release's scripts are left out."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_script_that_biome_checks_asks_for_tsc():
    exempt = {ROOT / path for path in re.findall(r'"!(.+\.js)"', (ROOT / "biome.jsonc").read_text())}
    checked = set((ROOT / "folkwidgets").rglob("*.js")) - exempt
    assert checked
    assert [script for script in checked if "// @ts-check" not in script.read_text(encoding="utf-8")] == []
    assert [script for script in exempt if not script.exists()] == []
