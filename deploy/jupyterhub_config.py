"""A JupyterHub that gives each teacher a Folkwidgets server. See docs/server/jupyterhub.md.

FOLKWIDGETS_TEACHERS="ada bea" jupyterhub -f deploy/jupyterhub_config.py
"""

import os
import sys

c = get_config()  # noqa: F821

SERVER = "games"
PAGES = 40
IDLE_SECONDS = 3600


def start_folkwidgets(spawner):
    """A server named `games` or `games-...` is Folkwidgets. Any other stays Jupyter."""
    if spawner.name.partition("-")[0] == SERVER:
        spawner.cmd = [sys.executable, "-m", "folkwidgets"]
        spawner.args = ["--hub", f"--data=~/folkwidgets/{spawner.name}", f"--kernels={PAGES}"]


def first_page(handler):
    user = handler.current_user
    return f"{handler.hub.base_url}spawn/{user.escaped_name}/{SERVER}" if user else f"{handler.hub.base_url}login"


# Only teachers have accounts: by default, those of this machine.
c.Authenticator.allowed_users = set(os.environ.get("FOLKWIDGETS_TEACHERS", "").split())

# What pupils type, if it is not the address that the teacher's browser uses.
c.JupyterHub.public_url = os.environ.get("FOLKWIDGETS_PUBLIC_URL", "")

c.JupyterHub.allow_named_servers = True
c.JupyterHub.named_server_limit_per_user = 5
c.JupyterHub.default_url = first_page
c.Spawner.pre_spawn_hook = start_folkwidgets
# A first start draws every picture.
c.Spawner.http_timeout = 120

c.JupyterHub.services = [
    {"name": "idle-culler", "command": [sys.executable, "-m", "jupyterhub_idle_culler", f"--timeout={IDLE_SECONDS}"]}
]
c.JupyterHub.load_roles = [
    {
        "name": "idle-culler",
        "services": ["idle-culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
]
