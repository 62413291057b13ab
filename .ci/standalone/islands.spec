"""PyInstaller's recipe for every system. `.ci/build` runs it.

The build is a folder, since a single file would unpack itself at every start.
"""

import platform
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF

HERE = Path(CONF["specpath"])
ROOT, OUT = HERE.parents[1], Path(CONF["distpath"])
sys.path[:0] = [str(HERE), str(ROOT)]

from licences import write_licences  # noqa: E402

from game import __version__  # noqa: E402

FOLDER, TITLE, ICON = "distinct-islands", "Distinct Islands", str(ROOT / "assets" / "icon.png")
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
# A solution may import the rest of the standard library. These are large, or slow the start.
LEFT_OUT = """antigravity this test idlelib lib2to3 distutils ensurepip venv pydoc_data
    tkinter _tkinter turtle turtledemo curses _curses _curses_panel readline dbm _dbm _gdbm
    sqlite3 _sqlite3 ssl _ssl _hashlib multiprocessing _multiprocessing crypt _crypt nis
    numpy setuptools pkg_resources PIL._avif PIL._imagingtk""".split()
# Every desktop has these libraries, and its drivers need its own. Nothing uses pygame's font.
NOT_COPIED = re.compile(r"(libstdc\+\+|libgcc_s|ucrtbase|api-ms-win-|freesansbold)", re.I)
# As the judge starts an installed Python.
OPTIONS = [("X utf8", None, "OPTION"), ("hash_seed=0", None, "OPTION")]

own_modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "game").rglob("*.py")
    if path.stem != "__main__"
]
wanted = sys.stdlib_module_names - {*LEFT_OUT}
standard = [name for name in wanted if name[0] != "_" and find_spec(name)]
found = Analysis(
    [str(ROOT / "game" / "cli" / "standalone.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / name), name) for name in ("levels", "assets")],
    hiddenimports=[*own_modules, *standard, "__future__", "concurrent.futures"],
    excludes=LEFT_OUT,
)
files = [it for it in found.binaries + found.datas if not NOT_COPIED.match(Path(it[0]).name)]
modules = PYZ(found.pure)


def program(name, *, console):
    icon = None if SYSTEM == "linux" else ICON  # there, only the window has one
    parts = modules, found.scripts, OPTIONS
    return EXE(*parts, name=name, console=console, icon=icon, exclude_binaries=True)


if SYSTEM == "macos":
    parts = COLLECT(program("islands", console=False), files, name="parts")
    anything = {"LSItemContentTypes": ["public.data", "public.folder"], "LSHandlerRank": "None"}
    BUNDLE(
        parts,
        name=f"{TITLE}.app",
        icon=ICON,
        version=__version__,
        info_plist={"CFBundleDocumentTypes": [{**anything, "CFBundleTypeRole": "Viewer"}]},
    )
    shutil.rmtree(OUT / "parts")
    (OUT / FOLDER).mkdir()
    (OUT / f"{TITLE}.app").rename(OUT / FOLDER / f"{TITLE}.app")
else:
    # On Windows a program has a console or never has one, so there are two.
    windowed = [program(TITLE, console=False)] if SYSTEM == "windows" else []
    COLLECT(program("islands", console=True), *windowed, files, name=FOLDER)

sources = [Path(source) for _, source, kind in (*found.pure, *files) if kind != "SYMLINK"]
write_licences(sources, ROOT, OUT / FOLDER / "licences")
archive = OUT / f"{FOLDER}-{__version__}-{SYSTEM}-{platform.machine().lower()}"
print(shutil.make_archive(str(archive), "zip" if SYSTEM == "windows" else "gztar", OUT, FOLDER))
