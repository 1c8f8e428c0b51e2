import subprocess
import sys

import pytest

import run


@pytest.mark.parametrize(
    ("version", "system", "machine", "is_standard", "says"),
    [
        ((3, 9), "macosx-10.9-universal2", "arm64", True, "3.11 or newer, and this is Python 3.9"),
        ((3, 16), "linux-x86_64", "x86_64", True, "Python 3.16 is newer"),
        ((3, 14), "macosx-10.15-universal2", "x86_64", True, "Python 3.14 on Intel Macs"),
        ((3, 12), "win32", "", True, "64-bit"),
        ((3, 12), "win-arm64", "", True, "also runs on Arm"),
        ((3, 14), "linux-x86_64", "x86_64", False, "free-threaded"),
    ],
)
def test_a_python_that_cannot_work_is_told_why(version, system, machine, is_standard, says):
    message = run.obstacle(version, system, machine, is_standard)
    assert says in message and "python.org" in message


@pytest.mark.parametrize(
    ("version", "system", "machine"),
    [
        ((3, 11), "win-amd64", ""),
        ((3, 13), "macosx-10.13-universal2", "x86_64"),
        ((3, 15), "macosx-10.15-universal2", "arm64"),
        ((3, 15), "linux-aarch64", "aarch64"),
    ],
)
def test_the_others_may_go_on(version, system, machine):
    assert run.obstacle(version, system, machine, True) == ""


def test_only_a_lost_connection_is_blamed_on_the_connection():
    missing = "ERROR: No matching distribution found for numba==0.68.1"
    assert "no ready-made version" in run.cause(missing)
    assert "internet" in run.cause(f"WARNING: Retrying (Retry(total=4, connect=None))\n{missing}")
    assert "disk is full" in run.cause("OSError: [Errno 28] No space left on device")
    assert run.cause("something else") == "The lines above say why."


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A project with one list, which no index can meet."""
    environment = tmp_path / ".venv"
    monkeypatch.setattr(run, "PYTHON", environment / run.PYTHON.relative_to(run.ENVIRONMENT))
    monkeypatch.setattr(run, "ENVIRONMENT", environment)
    monkeypatch.setattr(run, "ROOT", tmp_path)
    (tmp_path / "list.txt").write_text("numba==0.0.0\n")
    return tmp_path


@pytest.mark.slow
def test_a_missing_wheel_is_named_and_not_remembered_as_installed(project, monkeypatch, capsys):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(SystemExit, match="no ready-made version"):
        run.install(["list.txt"])
    assert "numba==0.0.0" in capsys.readouterr().out
    assert not run.is_installed("list.txt")


@pytest.mark.parametrize(("made_by", "kept"), [(sys.version, True), ("3.99.0", False), ("", False)])
def test_a_failed_environment_is_kept_only_for_the_same_python(project, monkeypatch, made_by, kept):
    run.make_environment()
    assert run.version_in_environment() == sys.version
    (run.ENVIRONMENT / "left over").touch()
    monkeypatch.setattr(run, "version_in_environment", lambda: made_by)
    monkeypatch.setattr(run, "succeeds", lambda *_: True)
    monkeypatch.setattr(run, "run_pip", lambda _: None)
    run.install(["list.txt"])
    assert (run.ENVIRONMENT / "left over").exists() == kept and run.is_installed("list.txt")


def test_a_folder_that_the_user_made_is_never_emptied(project, monkeypatch):
    run.ENVIRONMENT.mkdir()
    (run.ENVIRONMENT / "mine").touch()
    with pytest.raises(SystemExit, match="Rename or delete"):
        run.install(["list.txt"])
    monkeypatch.setattr(run, "version_in_environment", lambda: "3.99.0")
    monkeypatch.setattr(run, "succeeds", lambda *_: True)
    monkeypatch.setattr(run, "run_pip", lambda _: None)
    run.install(["list.txt"])
    assert (run.ENVIRONMENT / "mine").exists() and run.is_installed("list.txt")


def test_the_version_needs_nothing_installed():
    command = [sys.executable, "-S", str(run.ROOT / "run.py"), "--version"]
    assert subprocess.check_output(command, text=True).split() == ["glovelab", "1.2.0"]
