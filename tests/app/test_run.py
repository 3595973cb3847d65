"""run.py's decisions. The commands that it would run are recorded instead."""

import ast
import os
from pathlib import Path

import pytest

import run


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """A checkout with an environment, in which every command succeeds."""
    for name in ("pyproject.toml", "python"):
        (tmp_path / name).touch()
    monkeypatch.setattr(run, "ROOT", str(tmp_path))
    monkeypatch.setattr(run, "PYTHON", str(tmp_path / "python"))
    monkeypatch.setattr(run, "STAMP", str(tmp_path / "stamp"))
    monkeypatch.setattr(os, "environ", dict(os.environ))
    ran = []
    monkeypatch.setattr(run, "succeeds", lambda command: ran.append(command) or True)
    return ran


def installs(commands):
    return [command[-1] for command in commands if "install" in command]


def test_an_old_python_can_parse_it_and_gets_one_line(monkeypatch):
    tree = ast.parse(Path(run.__file__).read_text(encoding="utf-8"), feature_version=(3, 4))
    assert not any(isinstance(node, ast.JoinedStr) or getattr(node, "returns", None) for node in ast.walk(tree))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"^[^\n]*3\.11 or later, and this is 3\.9"):
        patch.setattr(run.sys, "version_info", (3, 9, 2))
        run.main([])


def test_it_installs_again_only_for_more_or_for_a_changed_project(commands, tmp_path):
    for extra in ("live,server", "live,server", "test", "test", "live,server"):
        run.install(extra)
    assert installs(commands) == [".[live,server]", ".[test]"]
    (tmp_path / "pyproject.toml").write_text("# changed")
    run.install("live,server")
    assert len(installs(commands)) == 3


def test_a_failed_install_is_not_taken_for_done(commands, monkeypatch, tmp_path):
    monkeypatch.setattr(run, "succeeds", lambda command: "install" not in command)
    with pytest.raises(SystemExit, match="install failed"):
        run.install("live,server")
    assert not (tmp_path / "stamp").exists()


def test_one_failed_check_fails_the_run_and_the_others_still_run(commands, monkeypatch, capsys):
    monkeypatch.setattr(run, "find_chromium", lambda: "chromium")
    monkeypatch.setattr(run, "succeeds", lambda command: commands.append(command) or "mypy" not in command)
    assert run.main(["test"]) == 1
    assert "tests/browser" in commands[-1]
    assert capsys.readouterr().out.endswith("Failed: mypy.\n")


def test_no_chromium_to_be_had_gets_one_line(commands, monkeypatch):
    monkeypatch.setattr(run, "find_chromium", lambda: None)
    monkeypatch.setattr(run, "succeeds", lambda command: False)
    with pytest.raises(SystemExit, match="FOLKWIDGETS_CHROMIUM"):
        run.install_chromium()


def test_a_wrong_chromium_setting_is_not_passed_over(monkeypatch, tmp_path):
    monkeypatch.setenv("FOLKWIDGETS_CHROMIUM", str(tmp_path / "nothing"))
    with pytest.raises(SystemExit, match="not a program"):
        run.find_chromium()


def test_versions_runs_the_tests_in_each_environment_and_names_the_failures(commands, monkeypatch, capsys, tmp_path):
    def succeeds(command):
        commands.append(command)
        return not (Path(command[0]).parent.parent.name == "3.13" and "--nbval" in command)

    monkeypatch.setattr(run, "VENV", str(tmp_path))
    monkeypatch.setattr(run, "succeeds", succeeds)
    assert run.main(["versions"]) == 1
    resolutions = [each[each.index("--resolution") + 1] for each in commands if "--resolution" in each]
    assert resolutions == ["highest", "highest", "lowest-direct"]
    assert [Path(each[0]).parent.parent.name for each in commands if "tests" in each] == ["3.11", "3.13", "lowest"]
    assert capsys.readouterr().out.endswith("Failed: nbval (3.13).\n")


def test_a_missing_python_stops_versions_before_any_test(commands, monkeypatch, tmp_path):
    monkeypatch.setattr(run, "VENV", str(tmp_path))
    monkeypatch.setattr(run, "succeeds", lambda command: commands.append(command) or "nowhere" not in command)
    os.environ["FOLKWIDGETS_PYTHON_313"] = "nowhere"
    with pytest.raises(SystemExit, match=r"no Python 3\.13.*FOLKWIDGETS_PYTHON_313"):
        run.main(["versions"])
    assert not any("pytest" in command for command in commands)
    with pytest.raises(SystemExit, match="takes any of"):
        run.main(["versions", "2.7"])
