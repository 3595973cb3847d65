"""Puts the `folkwidgets` server behind Jupyter, at /folkwidgets/ and in JupyterLab's launcher."""

import sys
from importlib.resources import files

c = get_config()  # noqa: F821 (Jupyter provides it)

c.ServerProxy.servers = {
    "folkwidgets": {
        # -P: Jupyter starts in the repository, whose copy of the package a visitor may edit or delete.
        "command": [
            *(sys.executable, "-P", "-m", "folkwidgets", "--no-browser"),
            *("--port", "{port}", "--base-url", "{base_url}folkwidgets/"),
            # The server is the visitor's own, behind Jupyter's token, and its terminal is out of sight.
            "--no-key",
            # Jupyter has checked the name that it was reached by, and we cannot know it.
            *("--allow-host", "*"),
        ],
        # Jupyter would ask a pupil for the same token, so pages show no QR code.
        "environment": {"FOLKWIDGETS_BINDER": "1"},
        "absolute_url": True,
        "timeout": 120,
        "launcher_entry": {"title": "Folkwidgets", "icon_path": str(files("folkwidgets.app") / "static" / "icon.svg")},
    }
}

# A launch link that names no page opens on the games, whichever application Binder starts.
for application in (c.ServerApp, c.LabApp, c.JupyterNotebookApp):
    application.default_url = "/folkwidgets/"
