"""Collect the licence of every file in a build. A file whose licence is unknown stops the build."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

PYTHON = Path(sys.base_prefix).resolve()
# pygame-ce's wheels hold these libraries without their licences. The texts are from its source
# archive and from Debian's packages, and each is named for how its libraries' names start.
IN_PYGAME = Path(__file__).with_name("pygame-libraries")
# Matches the name of a licence or a list of components, such as LICENSE.txt or sbom.cdx.json.
LICENCE = re.compile(r"licen[cs]e|copying|notice|lgpl|.*\.(cdx|cyclonedx)\.json", re.I)
# Matches a shared library's file, and captures its name: "png16" in libpng16.so.16.
LIBRARY = re.compile(r"(?:lib)?(.*)\.(?:dll|dylib|so\.[0-9.]+)")
ABOUT = """Distinct Islands is built with the software below. Each licence is in a folder here.
pygame-ce and some of its libraries are under the GNU LGPL. They are unchanged, and their compiled
parts are separate files that you can replace. The source is in each project's own release.
"""

Licence = tuple[str, list[Path]]  # the owner's name, and the files that hold the licence


def write_licences(sources: Iterable[Path], project: Path, folder: Path) -> None:
    """Copy the licences of the `sources` into `folder`, with a README that lists their owners.

    The game's own files, under `project`, are skipped. If any other file has no known licence, the
    program exits and names it.
    """
    found = dict([_of_package(distribution("pyinstaller"))])  # its launcher is in each program
    found["Inter and JetBrains Mono"] = [project / "assets" / "fonts" / "OFL.txt"]
    own = [project / name for name in ("game", "levels", "assets")]
    unknown = []
    for source in sources:
        # The first is an archive of Python's own modules; the second, a package with no file.
        if source.name in ("base_library.zip", "-") or any(map(source.is_relative_to, own)):
            continue
        owner, texts = _licence_of(source.resolve())
        found[owner] = texts
        unknown += [] if texts else [str(source)]
    if unknown:
        raise SystemExit("No licence was found for:\n" + "\n".join(unknown))
    for owner, texts in found.items():
        (folder / owner).mkdir(parents=True)
        for text in texts:
            shutil.copyfile(text, folder / owner / text.name)
    listed = "".join(f"  {owner}\n" for owner in sorted(found, key=str.lower))
    (folder / "README.txt").write_text(f"{ABOUT}\n{listed}", "utf-8")


def _licence_of(file: Path) -> Licence:
    """Return a file's owner and licence files. The list is empty if no licence is known.

    The file may belong to a Python package, a conda package, Python itself or a Debian package.
    """
    if package := _packages().get(file):
        if package.name == "pygame-ce" and (library := LIBRARY.fullmatch(file.name.lower())):
            texts = sorted(IN_PYGAME.iterdir())
            starts = tuple(start for text in texts for start in text.stem.split("+"))
            return "pygame-ce's libraries", texts if library[1].startswith(starts) else []
        return _of_package(package)
    if licence := _conda_files().get(file):
        return licence
    standard = Path(sysconfig.get_path("stdlib")).resolve()
    if file.is_relative_to(standard) or (file.is_relative_to(PYTHON) and Path("/usr") != PYTHON):
        texts = [folder / "LICENSE.txt" for folder in (PYTHON, standard)]
        return "Python", [text for text in texts if text.exists()][:1]
    return _of_debian_file(file)


@cache
def _of_package(package: Distribution) -> Licence:
    """Return an installed Python package's name and version, and its licence files."""
    texts = [Path(it.locate()) for it in package.files or () if LICENCE.match(it.name)]
    return f"{package.name} {package.version}", texts


@cache
def _packages() -> dict[Path, Distribution]:
    """Return the installed Python package that each file belongs to, by the file's path."""
    return {
        Path(it.locate()).resolve(): each for each in distributions() for it in each.files or ()
    }


@cache
def _conda_files() -> dict[Path, Licence]:
    """Return the licence of each file that conda installed with this Python, by the file's path."""
    files = {}
    for record in PYTHON.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        texts = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
        licence = f"{package['name']} {package['version']}", [it for it in texts if it.is_file()]
        files |= {PYTHON / name: licence for name in package["files"]}
    return files


def _of_debian_file(file: Path) -> Licence:
    """Return the Debian package that owns a file, and its copyright file in a list.

    The list is empty if there is no `dpkg`, or no such package or copyright file.
    """
    if not shutil.which("dpkg"):
        return file.name, []
    # Debian may have recorded it under /lib, which is a link to /usr/lib.
    search = ["dpkg", "--search", f"*/{file.parent.name}/{file.name}"]
    package = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
    text = Path("/usr/share/doc", package, "copyright")
    return package, [text] if text.exists() else []
