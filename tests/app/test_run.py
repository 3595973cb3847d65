"""run.py's decisions. The commands that it would run are recorded instead."""

import ast
import os
import sys
from pathlib import Path
from threading import Event, Thread

import pytest

import run


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """A checkout with an environment, in which every command succeeds."""
    for name in ("pyproject.toml", "python"):
        (tmp_path / name).touch()
    (tmp_path / "pins.txt").write_text("# wheels: win32 ARM64 3.12 3.13\n# wheels: darwin x86_64 3.11 3.12\n")
    monkeypatch.setattr(run, "VENV", str(tmp_path / ".venv"))
    monkeypatch.setattr(run, "system", lambda: ["win32", "ARM64", "3.13"])
    monkeypatch.setattr(run, "ROOT", str(tmp_path))
    monkeypatch.setattr(run, "PYTHON", str(tmp_path / "python"))
    monkeypatch.setattr(run, "STAMP", str(tmp_path / "stamp"))
    monkeypatch.setattr(os, "environ", dict(os.environ))
    ran = []
    monkeypatch.setattr(run, "succeeds", lambda command, *_: ran.append(command) or True)
    monkeypatch.setattr(run, "errors_of", ran.append)
    return ran


def installs(commands):
    return [command[-1] for command in commands if "-e" in command]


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
    (tmp_path / "pins.txt").write_text("# changed")
    run.install("live,server")
    assert len(installs(commands)) == 4


def test_every_install_takes_the_pins_from_wheels_and_pip_follows_a_failure_of_uv(commands, monkeypatch):
    monkeypatch.setattr(run, "errors_of", lambda command: commands.append(command) or {"uv": "no"}.get(command[2]))
    run.install("test")
    tried = [command for command in commands if "install" in command]
    assert [(command[2], command[-1]) for command in tried] == [("pip", "uv"), ("uv", ".[test]"), ("pip", ".[test]")]
    assert all("--only-binary=:all: -c pins.txt" in " ".join(command) for command in tried)


@pytest.mark.skipif(os.name == "nt", reason="On Windows, the zip's launchers install nothing.")
def test_a_second_window_waits_for_the_first_ones_install(commands, monkeypatch):
    second, waiting = Thread(target=run.install, args=["live,server"]), Event()

    def pip(command):
        commands.append(command)
        second.start()
        assert waiting.wait(10)

    monkeypatch.setattr(run, "errors_of", pip)
    monkeypatch.setattr(run, "say", lambda line: "Another window" in line and waiting.set())
    run.install("live,server")
    second.join(10)
    assert installs(commands) == [".[live,server]"]


NO_RELEASE = "ERROR: No matching distribution found for pyzmq==27.3.0"
OFFLINE = "WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'\n" + NO_RELEASE


@pytest.mark.parametrize(
    ("errors", "system", "advice"),
    [
        (NO_RELEASE, "win32 ARM64 3.11", "not made for Python 3.11 on this kind of computer. Install Python 3.13"),
        (NO_RELEASE, "darwin x86_64 3.19", "not made for Python 3.19 on this kind of computer. Install Python 3.12"),
        (NO_RELEASE, "win32 x86 3.13", "for this computer (win32 x86 3.13)"),
        (NO_RELEASE, "darwin x86_64 3.12", "macOS 11 or later"),
        (OFFLINE, "win32 ARM64 3.13", "Check the internet connection"),
        ("OSError: [Errno 28] No space left on device", "win32 ARM64 3.13", "The disk is full."),
        ("OSError: [Errno 13] Permission denied", "win32 ARM64 3.13", "The reason is above."),
    ],
)
def test_a_failed_install_names_its_cause_and_is_not_taken_for_done(commands, monkeypatch, errors, system, advice):
    monkeypatch.setattr(run, "errors_of", lambda command: errors)
    monkeypatch.setattr(run, "system", system.split)
    with pytest.raises(SystemExit) as stopped:
        run.install("live,server")
    said = str(stopped.value)
    assert said.startswith(errors)
    assert advice in said
    assert ("internet" in said) == (errors == OFFLINE)
    assert not Path(run.STAMP).exists()


@pytest.mark.parametrize("libraries", ["Lib", "lib/python3.11"])
def test_the_pth_file_has_no_accent_to_misread(commands, monkeypatch, tmp_path, libraries):
    checkout = tmp_path / "Ángel [1]"
    pth = checkout / ".venv" / libraries / "site-packages" / "_folkwidgets.pth"
    pth.parent.mkdir(parents=True)
    pth.write_text(str(checkout), encoding="utf-8")
    monkeypatch.setattr(run, "ROOT", str(checkout))
    monkeypatch.setattr(run, "VENV", str(checkout / ".venv"))
    run.make_pth_relative()
    assert (pth.parent / pth.read_text(encoding="ascii").strip()).samefile(checkout)


def test_what_it_starts_finds_the_package_without_the_pth_file(commands, monkeypatch, tmp_path):
    monkeypatch.setattr(run, "start", lambda arguments: os.environ["PYTHONPATH"].split(os.pathsep))
    os.environ["PYTHONPATH"] = "mine"
    assert run.main([]) == [str(tmp_path), "mine"]


def test_one_failed_check_fails_the_run_and_the_others_still_run(commands, monkeypatch, capsys):
    monkeypatch.setattr(run, "find_chromium", lambda: "chromium")
    monkeypatch.setattr(run, "succeeds", lambda command, *_: commands.append(command) or "mypy" not in command)
    assert run.main(["test"]) == 1
    assert all([run.PYTHON, *arguments] in commands for _name, arguments in run.CHECKS)
    assert capsys.readouterr().out.endswith("Failed: mypy.\n")


def test_the_check_that_runs_beside_the_others_is_heard_and_can_fail(monkeypatch, capfd):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    checks = [("first", ["-c", "print('one')"]), (run.BESIDE, ["-c", "raise SystemExit('two')"])]
    assert run.failures(sys.executable, checks) == [run.BESIDE]
    assert capfd.readouterr().out.split() == ["==", "first", "one", "==", *run.BESIDE.split(), "two"]


def test_no_chromium_to_be_had_gets_one_line(commands, monkeypatch):
    monkeypatch.setattr(run, "find_chromium", lambda: None)
    monkeypatch.setattr(run, "succeeds", lambda command, *_: False)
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
    monkeypatch.setattr(run, "succeeds", lambda command, *_: commands.append(command) or "nowhere" not in command)
    os.environ["FOLKWIDGETS_PYTHON_313"] = "nowhere"
    with pytest.raises(SystemExit, match=r"no Python 3\.13.*FOLKWIDGETS_PYTHON_313"):
        run.main(["versions"])
    assert not any("pytest" in command for command in commands)
    with pytest.raises(SystemExit, match="takes any of"):
        run.main(["versions", "2.7"])
