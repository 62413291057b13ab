"""What a confined process may read besides its own folder: the files that its language needs.

The folder in which a language is installed may be the user's own, so it is never listed whole.
Only those of its parts that hold programs and libraries are.
"""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from glob import glob
from pathlib import Path
from shutil import which
from tempfile import gettempdir

from game.files.resources import PACKAGE, bundled

# Patterns for the system's programs and libraries, and for what they read as they start.
SYSTEM_FILES = (
    *("/bin", "/lib", "/lib32", "/lib64", "/usr/bin", "/usr/lib*", "/usr/local/lib*"),
    *("/nix/store", "/gnu/store", "/etc/ld.so.cache", "/etc/ld-musl-*"),
    *("/etc/localtime", "/usr/share/zoneinfo", "/usr/share/locale"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
    *("/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
    *("/System/Library", "/private/var/select"),
)
# The same for compilers, whose files a system keeps in several places.
SYSTEM_TOOL_FILES = (
    *("/usr/include", "/usr/local/include", "/etc/ld.so.conf*", "/etc/clang"),
    *("/etc/java*", "/etc/crypto-policies", "/usr/share/crypto-policies", "/usr/share/javazi*"),
    *("/Library/Developer/CommandLineTools", "/Applications/Xcode*.app"),
    "/Library/Java/JavaVirtualMachines",
)
# The parts of an installation. The last is GCC's, such as x86_64-conda-linux-gnu.
INSTALLED_PARTS = ("bin", "lib", "lib64", "libexec", "include", "conf", "jre", "*-linux-gnu")


@cache
def for_any_program() -> tuple[Path, ...]:
    """Return the system's libraries and programs, and the few other files that they all need."""
    more_libraries = _folders_in_variable("LD_LIBRARY_PATH")
    named_so = [folder for folder in more_libraries if folder.name in ("lib", "lib64")]
    return (*_matching(SYSTEM_FILES), *named_so)


def for_python() -> list[Path]:
    """Return the judge's own Python, its standard library, its packages and the game's code."""
    if getattr(sys, "frozen", False):
        # A stand-alone build keeps its files in one inner folder, and a Mac's app in two.
        return [Path(sys.executable), PACKAGE.parent, bundled("assets").resolve().parent]
    packages = site.getsitepackages()
    if site.ENABLE_USER_SITE:
        packages.append(site.getusersitepackages())
    return [
        Path(sys.executable),
        Path(sys.prefix, "pyvenv.cfg"),
        Path(sys.base_prefix, "Python"),  # the interpreter itself, in a Mac's framework
        Path(sys.base_prefix, "Resources", "Python.app"),
        Path(sysconfig.get_path("stdlib")),
        *_installed_parts(Path(sys.base_prefix)),
        *map(Path, packages),
        *_package_folders_in_pythonpath(),
        PACKAGE,
    ]


def python_variables() -> dict[str, str]:
    """Return the variables with which a confined Python finds the same packages as this one."""
    variables = {"PYTHONPATH": os.pathsep.join(map(str, _package_folders_in_pythonpath()))}
    if site.ENABLE_USER_SITE:
        variables["PYTHONUSERBASE"] = site.getuserbase()
    return variables


def for_tool(program: str) -> list[Path]:
    """Return the files of the compiler or like tool at this path, and the hosts' source code.

    It may be a wrapper, as ccache is, that runs its namesake from further along the PATH or from
    JAVA_HOME. So those are included.
    """
    folders = _folders_in_variable("PATH")
    folders += [home / "bin" for home in _folders_in_variable("JAVA_HOME")]
    namesakes = filter(None, (which(Path(program).name, path=folder) for folder in folders))
    paths = [bundled("assets", "judge"), *_matching(SYSTEM_TOOL_FILES)]
    for file in {Path(each).resolve() for each in (program, *namesakes)}:
        paths.append(file)
        if file.parent.name == "bin":
            paths += _installed_parts(file.parent.parent)
    return paths


def _installed_parts(prefix: Path) -> list[Path]:
    """Return the folders of programs and libraries in the installation at `prefix`.

    A ~/bin or a ~/lib may hold anything, so the home folder has none.
    """
    prefix = prefix.resolve()
    if _holds(prefix, "~"):
        return []
    # Homebrew keeps each library that a program uses in another folder of its Cellar.
    cellars = [folder for folder in prefix.parents if folder.name == "Cellar"]
    return [*cellars, *(part for pattern in INSTALLED_PARTS for part in prefix.glob(pattern))]


def _package_folders_in_pythonpath() -> list[Path]:
    """Return the folders of PYTHONPATH into which packages were installed, as by `pip --target`.

    Any other is likely to hold the user's own work, as is one that holds a place where they work.
    """
    return [
        folder
        for folder in map(Path.resolve, _folders_in_variable("PYTHONPATH"))
        if any(folder.glob("*.dist-info"))
        and not any(_holds(folder, place) for place in ("~", ".", gettempdir()))
    ]


def _holds(folder: Path, place: str) -> bool:
    """Return whether a folder is a place such as "~", or has that place somewhere inside it."""
    expanded = os.path.expanduser(place)  # noqa: PTH111 - pathlib raises if there is no home
    return Path(expanded).resolve().is_relative_to(folder)


def _folders_in_variable(name: str) -> list[Path]:
    """Return the folders that an environment variable such as PATH lists."""
    return [Path(folder) for folder in os.environ.get(name, "").split(os.pathsep) if folder]


def _matching(patterns: Iterable[str]) -> list[Path]:
    """Return the paths that exist and match any of these absolute patterns."""
    return [Path(path) for pattern in patterns for path in glob(pattern)]  # noqa: PTH207
