"""The command that runs a module of `judge/child/` in a new process of the judge's own Python."""

import sys
from types import ModuleType

from game.files.resources import PACKAGE, RUN_AS_PYTHON_OPTION

# The game is found by its own path, since a sandbox does not let the folder around it be listed.
START_UP = """\
import importlib.util, sys
package_file, module_name = sys.argv[1:]
del sys.argv[1:]
spec = importlib.util.spec_from_file_location("game", package_file)
sys.modules["game"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["game"])
importlib.import_module(module_name).main()
"""


def python_command(module: ModuleType) -> list[str]:
    """Return the command that calls this module's `main`.

    The caller's import of the module has saved its compiled code, which a confined child cannot do.
    """
    if getattr(sys, "frozen", False):  # a stand-alone build has no Python but itself
        return [sys.executable, RUN_AS_PYTHON_OPTION, module.__name__]
    package_file = str(PACKAGE / "__init__.py")
    return [sys.executable, "-P", "-W", "ignore", "-c", START_UP, package_file, module.__name__]
