"""After `pip install .` beside Colab's versions. tools/platforms/colab.py makes that environment."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from jupyter_client import BlockingKernelClient, write_connection_file
from packaging.utils import canonicalize_name

from tests.widgets.screen import in_full
from tools.platforms.colab import COLAB_HAS
from tools.platforms.environments import ROOT


@pytest.fixture
def python(monkeypatch):
    """Outside the checkout, it imports the copy that pip installed."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return os.environ["FOLKWIDGETS_TEST_PYTHON"]


@pytest.fixture
def kernel(python, tmp_path):
    file, _ = write_connection_file(str(tmp_path / "kernel.json"), ip="127.0.0.1", key=b"test")
    with subprocess.Popen([python, "-m", "ipykernel_launcher", "-f", file], cwd=tmp_path) as process:
        client = BlockingKernelClient(connection_file=file)
        client.load_connection_file()
        client.start_channels()
        try:
            client.kernel_info(reply=True, timeout=60)
            client.wait_for_ready(timeout=60)
            yield client
        finally:
            client.stop_channels()
            process.kill()


def run_cell(kernel, code):
    messages = []
    reply = kernel.execute_interactive(code, output_hook=messages.append, timeout=90)["content"]
    assert reply["status"] == "ok", reply
    return messages


def of_type(messages, kind):
    return [message["content"] for message in messages if message["msg_type"] == kind]


def test_the_install_leaves_colabs_packages_alone(python):
    listed = json.loads(subprocess.check_output([python, "-m", "pip", "list", "--format=json"]))
    installed = {canonicalize_name(each["name"]): each["version"] for each in listed}
    assert {name: installed[name] for name in COLAB_HAS} == COLAB_HAS
    assert subprocess.call([python, "-m", "pip", "check"]) == 0


@pytest.mark.parametrize("game", ["Nyout", "Chouette", "Osselets"])
def test_a_game_is_shown_and_answers_a_throw_in_colabs_kernel(kernel, game):
    messages = run_cell(kernel, f"from folkwidgets import {game}\ngame = {game}(seed=1)\nfirst = game.state\ngame")
    shown = [each["data"] for each in of_type(messages, "display_data") + of_type(messages, "execute_result")]
    (view,) = [data["application/vnd.jupyter.widget-view+json"] for data in shown if len(data) > 1]
    (opened,) = [each for each in of_type(messages, "comm_open") if each["comm_id"] == view["model_id"]]
    scene = json.loads(opened["data"]["state"]["_scene"])
    assert of_type(messages, "stream") == []

    click = {"method": "custom", "content": {"action": "throw", "move": in_full(scene["tree"])["data-move"]}}
    kernel.shell_channel.send(kernel.session.msg("comm_msg", {"comm_id": view["model_id"], "data": click}))
    while True:
        message = kernel.get_iopub_msg(timeout=30)
        if message["msg_type"] == "comm_msg" and "edition" in message["content"]["data"].get("content", {}):
            break
    run_cell(kernel, "assert game.state != first")


def test_the_widget_tests_pass(python):
    games = sorted(Path(ROOT, "tests", "games").glob("*/test_widget.py"))
    assert subprocess.call([python, "-m", "pytest", "-q", "tests/widgets", *games], cwd=ROOT) == 0


def test_the_server_says_what_it_needs(python, tmp_path):
    command = [python, "-m", "folkwidgets", "--no-browser", "--port", "0", "--lang", "en"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert ran.returncode == 1
    (line,) = ran.stderr.splitlines()
    assert "ipykernel 6.17.1" in line
    assert line.endswith("-m pip install --upgrade ipykernel ipywidgets jupyter-client psutil traitlets")
