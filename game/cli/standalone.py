"""Where a stand-alone build starts. It has no Python beside it, so it runs solutions itself."""

import os
import sys
from importlib import import_module

from game.files.resources import RUN_AS_PYTHON_OPTION


def main() -> int:
    """Run the `islands` command or, if the judge started this process, a learner's solution.

    Return the exit status.
    """
    # The build's launcher points these at its own files, which would upset zenity or a compiler.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if usual := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = usual
    if len(sys.argv) == 3 and sys.argv[1] == RUN_AS_PYTHON_OPTION:
        _serve_the_judge(module_name=sys.argv[2])
        return 0
    from game import cli

    return cli.main()


def _serve_the_judge(module_name: str) -> None:
    """Act as the judge's child process, by running the module of `judge/child/` that it names."""
    import site
    import warnings

    site.setquit()  # exit() and quit(), which a build leaves out
    warnings.simplefilter("ignore")
    del sys.argv[1:]
    import_module(module_name).main()


if __name__ == "__main__":
    raise SystemExit(main())
