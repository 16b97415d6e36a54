"""Remakes packaging/third-party/: notices of the code in wheels that the wheels do not carry.

    python packaging/notices.py

Run it when Qt, pydantic or calamine is upgraded. It needs micromamba, PyYAML and the `bundle`
extra. The texts come from conda-forge, whose builds of the same libraries carry them.
"""

import json
import re
import subprocess
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

NOTICES = Path(__file__).resolve().parent / "third-party"
RUST = ("pydantic-core", "python-calamine")
# Qt's own builds compile these in. conda-forge's links to them, so its list leaves them out.
IN_QT = ("double-conversion", "harfbuzz", "libjpeg-turbo", "libpng", "libzlib", "pcre2")
_UNSHIPPED = ("Network_", "Platform_", "Test")
_RULE = "-" * 100


def crates_in(name: str) -> list[dict]:
    """As the installed wheel lists them."""
    [sbom] = (each for each in distribution(name).files or () if each.parent.name == "sboms")
    return [
        each for each in json.loads(sbom.read_text())["components"] if each["scope"] == "required"
    ]


def _standard(key: str) -> str:
    path = Path(str(distribution("spdx").locate_file(f"spdx/data/{key}.txt")))
    return path.read_text("utf-8") if path.exists() else f"See https://spdx.org/licenses/{key}"


def _needed(expression: str) -> list[str]:
    """The licences that satisfy an SPDX expression. Of a choice, MIT or else the first."""
    choices = (re.split(r"\s+OR\s+", part.strip("() ")) for part in expression.split(" AND "))
    return ["MIT" if "MIT" in choice else choice[0] for choice in choices]


def _package(prefix: Path, name: str) -> tuple[str, Path]:
    """Its version, and its folder of licences."""
    [record] = prefix.glob(f"conda-meta/{name}-[0-9]*.json")
    about = json.loads(record.read_text())
    return about["version"], Path(about["extracted_package_dir"], "info/licenses")


def _crate_texts(prefix: Path) -> dict[tuple[str, str], str]:
    """By crate and licence."""
    import yaml

    own = {}
    for name in RUST:
        listed = yaml.safe_load((_package(prefix, name)[1] / "THIRDPARTY.yml").read_bytes())
        for crate in listed["third_party_libraries"]:
            for each in crate["licenses"]:
                if each["text"] != "NOT FOUND":
                    own[crate["package_name"], each["license"]] = each["text"].strip()
    return own


def _rust(prefix: Path) -> Iterator[str]:
    own, under = _crate_texts(prefix), dict[str, set[str]]()
    for crate in (crate for name in RUST for crate in crates_in(name)):
        for key in _needed(crate["licenses"][0]["expression"]):
            line = f"{crate['name']} {crate['version']} ({key})"
            if not (text := own.get((crate["name"], key))):
                text = _standard(key)
                line += f", standard text; by {crate.get('author', 'its contributors')}"
            under.setdefault(text, set()).add(line)
    builds = " and ".join(f"{name} {_package(prefix, name)[0]}" for name in RUST)
    yield (
        "The Rust crates in pydantic-core and python-calamine, as their wheels list them.\n"
        f"A crate's own text is that of its release in conda-forge's {builds}.\n"
        "A crate for which those have none is marked, and has its licence's standard text."
    )
    yield from ("\n".join([*sorted(lines), "", text]) for text, lines in under.items())


def _qt(prefix: Path) -> Iterator[str]:
    version = _package(prefix, "qt6-main")[0]
    sbom = (prefix / f"lib/qt6/sbom/qtbase-{version}.spdx").read_text("utf-8")
    yield (
        f"The code of others in Qt, as the bill of materials of Qt {version} for Linux lists it,\n"
        "then the texts of its licences, then the libraries that Qt's own builds compile in.\n"
        "Portions of this software are copyright The FreeType Project (www.freetype.org).\n"
        "This software is based in part on the work of the Independent JPEG Group."
    )
    keys, parts = set(), {}
    for block in sbom.split("\nPackageName: ")[1:]:
        if "_Attribution_" in block.partition("\n")[0] and not block.startswith(_UNSHIPPED):
            name = re.findall(r"^ +Name: (.*)", block, re.M)[0]
            licence = re.findall(r"PackageLicenseConcluded: (.*)", block)[0]
            holders = re.findall(r"PackageCopyrightText: <text>(.*?)</text>", block, re.S)[0]
            parts[name] = f"{name} ({licence})\n{holders}"
            keys.update(_needed(licence))
    yield "\n\n".join(parts.values())
    texts = dict(re.findall(r"LicenseID: (\S+)\nExtractedText: <text>(.*?)</text>", sbom, re.S))
    texts["Unicode-3.0"] = _crate_texts(prefix)["icu_collections", "Unicode-3.0"]  # spdx lacks it
    for key in sorted(keys):
        yield f"{key}\n\n{texts.get(key) or _standard(key)}"
    for name in IN_QT:
        folder = _package(prefix, name)[1]
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        yield "\n\n".join([name, *(path.read_text("utf-8") for path in files)])


def main() -> None:
    with TemporaryDirectory() as folder:
        prefix = Path(folder, "env")
        place = ["--root-prefix", folder, "--prefix", str(prefix), "--channel", "conda-forge"]
        packages = ["qt6-main", *RUST, *IN_QT]
        subprocess.run(["micromamba", "create", "-qy", "--no-deps", *place, *packages], check=True)
        NOTICES.mkdir(exist_ok=True)
        for name, parts in (("Rust-crates.txt", _rust(prefix)), ("Qt-parts.txt", _qt(prefix))):
            text = f"\n\n{_RULE}\n".join(part.strip() for part in parts)
            (NOTICES / name).write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    main()
