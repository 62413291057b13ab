"""Try, through the game's command, each feature that a package or a build could lack.

try-commands.py PATH_TO_ISLANDS
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
LISTINGS = ROOT / "assets" / "listings"
IMPORTS = """import array, bisect, collections, copy, dataclasses, decimal, enum, fractions
import functools, hashlib, heapq, itertools, json, math, operator, pprint, queue, random, re
import statistics, string, typing, unittest
print("\N{DESERT ISLAND}", hashlib.md5(b"").hexdigest())
"""


def expect(what: str, found: object, wanted: object) -> None:
    """Print that the check called `what` passed, or exit if `found` is not what was wanted."""
    if found != wanted:
        raise SystemExit(f"{what}: got {found!r}, not {wanted!r}")
    print(f"ok: {what}", flush=True)


def has_landlock() -> bool:
    """Return whether this system has a Landlock that is new enough for the sandbox to hold."""
    if sys.platform != "linux":
        return False
    import ctypes  # under Wine, this import would keep the game's output from ever closing

    create_ruleset, ask_for_version = 444, 1
    return ctypes.CDLL(None).syscall(create_ruleset, None, 0, ask_for_version) >= 3


def try_commands(command: Path, folder: Path) -> None:
    """Solve, share, export, mark and judge with `command`, and exit at the first wrong result.

    All files are written in `folder`.
    """

    def islands(*words: str | Path, status: int = 0) -> str:
        """Run the command with these arguments, and return what it printed.

        The script exits if the command's exit status is not `status`.
        """
        env = os.environ | {"ISLANDS_HOME": str(folder / "home")}
        ended = subprocess.run(
            [command, *words], cwd=folder, env=env, input=b"", capture_output=True, timeout=300
        )
        if ended.returncode != status:
            raise SystemExit(
                f"{words} ended with {ended.returncode}: {ended.stdout + ended.stderr}"
            )
        return ended.stdout.decode(errors="replace").strip()

    def verdict(path: Path, status: int = 0) -> str:
        """Judge the solution in a file, and return the verdict, such as "pass" or "wrong"."""
        return str(json.loads(islands("test", path, "--json", status=status))["verdict"])

    expect("a built-in level", islands("solve", "four-corners"), "3")
    expect("a share code", islands("solve", islands("share", "four-corners")), "3")
    for name, start in (("é.png", b"\x89PNG"), ("é.gif", b"GIF8"), ("é.pdf", b"%PDF")):
        islands("export", "four-corners", "-o", name)
        expect(f"export to {name[1:]}", (folder / name).read_bytes()[:4], start)
    islands("export", "lesson", "--notes", "-o", "notes.pdf")
    expect("the lesson's notes", (folder / "notes.pdf").read_bytes()[:4], b"%PDF")
    (folder / "grid.pbm").write_text("P1\n5 1\n1 1 0 1 0\n")
    expect("a picture", islands("solve", "grid.pbm"), "2")
    expect("a workbook", islands("solve", ROOT / ".ci" / "two-shapes.xlsx"), "2")
    islands("results", ROOT / "tests" / "samples" / "result-1.txt", "-o", "marks.csv")
    expect("a class's sheet", (folder / "marks.csv").exists(), True)
    (right := folder / "right.py").write_bytes(
        IMPORTS.encode() + (LISTINGS / "bfs.py").read_bytes()
    )
    expect("a right solution that imports a lot", verdict(right), "pass")
    (helped := folder / "helped").mkdir()
    (helped / "queue.py").write_text("from game import count\n")
    (helped / "game.py").write_bytes(
        (LISTINGS / "bfs.py").read_bytes().replace(b"numDistinctIslands", b"count")
    )
    (helped / "main.py").write_text("import queue\ndef solve(grid): return queue.count(grid)\n")
    expect("helpers named queue.py and game.py", verdict(helped / "main.py"), "pass")
    wrong = ROOT / "tests" / "judge" / "solutions" / "compares_areas.py"
    expect("a wrong solution", verdict(wrong, status=3), "wrong")
    slipped = wrong.with_name("never_looks_up.py")
    found = json.loads(islands("test", slipped, "--json", status=3))
    expect("the line to change", "look_at" in found, True)
    with ZipFile(folder / "class.zip", "w") as archive:
        archive.write(wrong, "王明_1_assignsubmission_file_/mine.py")
    islands("test", "class.zip", "--trust", "-o", "marks.xlsx", "--feedback", "pages", status=3)
    expect("a class's workbook", (folder / "marks.xlsx").read_bytes()[:2], b"PK")
    expect("a page of feedback", (folder / "pages" / "王明 (1).pdf").read_bytes()[:4], b"%PDF")
    (notes := folder / "notes.txt").write_text("1")
    (nosy := folder / "nosy.py").write_text(
        f"def solve(grid): return int(open({str(notes)!r}).read())"
    )
    if has_landlock():
        said = islands("test", nosy, status=3)
        expect("the sandbox", "It tried to read" in said, True)
    for name, compiler in (("bfs.java", "javac"), ("bfs.cpp", "g++")):
        if shutil.which(compiler):
            expect(name, verdict(LISTINGS / name), "pass")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        try_commands(Path(sys.argv[1]).resolve(), Path(temporary))
