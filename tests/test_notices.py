from importlib.metadata import version
from pathlib import Path
from runpy import run_path

NOTICES = run_path(str(Path(__file__).parent.parent / "packaging/notices.py"))


def test_the_notices_are_of_the_libraries_that_are_bundled():
    """After an upgrade, packaging/notices.py remakes them."""
    rust = (NOTICES["NOTICES"] / "Rust-crates.txt").read_text("utf-8")
    crates = [crate for name in NOTICES["RUST"] for crate in NOTICES["crates_in"](name)]
    assert "calamine" in {crate["name"] for crate in crates}
    assert [each for each in crates if f"{each['name']} {each['version']} (" not in rust] == []
    series = version("PySide6-Essentials").rpartition(".")[0]
    assert f"of Qt {series}." in (NOTICES["NOTICES"] / "Qt-parts.txt").read_text("utf-8")
