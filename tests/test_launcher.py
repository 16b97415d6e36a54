"""run.py, in a folder of its own, with stand-ins for the two steps that are slow."""

import ast
import sys
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run

ROOT = run.ROOT


class Machine:
    def __init__(self):
        self.steps, self.outcome = [], 0

    def make_environment(self):
        self.steps.append("environment")
        run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        run.PYTHON.touch()

    def install(self, extras):
        self.steps.append(extras)
        if self.outcome is KeyboardInterrupt:
            raise KeyboardInterrupt
        return self.outcome

    def set_up(self, extra=""):
        self.steps = []
        run.set_up(extra)
        return self.steps


@pytest.fixture
def machine(tmp_path, monkeypatch):
    made = Machine()
    for name in ("ROOT", "VENV", "STATE", "PYTHON"):
        monkeypatch.setattr(run, name, tmp_path / getattr(run, name).relative_to(ROOT))
    for name in ("make_environment", "install"):
        monkeypatch.setattr(run, name, getattr(made, name))
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_text("first")
    assert made.set_up() == ["environment", []]
    return made


def test_a_second_run_installs_nothing(machine):
    assert machine.set_up() == []


def test_a_task_adds_its_tools_once(machine):
    assert [machine.set_up(each) for each in ("test", "", "test")] == [[["test"]], [], []]
    assert machine.set_up("bundle") == [["bundle", "test"]]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_changed_requirements_are_installed(machine, name):
    (run.ROOT / name).write_text("second")
    assert [machine.set_up(), machine.set_up()] == [[[]], []]


def test_a_set_up_that_was_cut_short_starts_again(machine):
    machine.outcome = KeyboardInterrupt
    with pytest.raises(KeyboardInterrupt):
        machine.set_up("test")
    machine.outcome = 0
    assert machine.set_up() == ["environment", []]


def test_tools_that_cannot_be_fetched_leave_the_program_working(machine):
    machine.outcome = 1
    with pytest.raises(SystemExit, match="Check the connection"):
        machine.set_up("test")
    assert machine.set_up() == []


def test_an_environment_whose_python_has_gone_is_made_again(machine):
    run.PYTHON.unlink()
    assert machine.set_up() == ["environment", []]


def test_too_old_a_python_is_named(monkeypatch):
    ast.parse(Path(run.__file__).read_text(), feature_version=(3, 6))
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr(sys, "version_info", (3, 9, 6))
        run.main([])
    assert ended.value.code == "Ashledger needs Python 3.11 or newer, and this is Python 3.9."


def test_a_missing_library_is_named_with_its_package(monkeypatch, capsys):
    monkeypatch.setattr(run, "loads", lambda library: library != "libxcb-cursor.so.0")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    with pytest.raises(SystemExit):
        run.require_desktop()
    told = capsys.readouterr().err
    assert "missing: libxcb-cursor.so.0." in told and "sudo apt install libxcb-cursor0\n" in told
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
    run.require_desktop()


def test_every_requirement_is_pinned_by_name_and_version_alone():
    lines = (ROOT / "constraints.txt").read_text().splitlines()[1:]
    pins = {canonicalize_name(name): pin for name, pin in (line.split("==") for line in lines)}
    for wanted in map(Requirement, requires("ashledger")):
        if wanted.name != "ashledger":
            assert pins[canonicalize_name(wanted.name)] in wanted.specifier
