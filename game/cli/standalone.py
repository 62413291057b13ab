"""Where a stand-alone build starts. It has no Python beside it, so it runs solutions itself."""

import os
import sys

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
    if sys.argv[1:] == [RUN_AS_PYTHON_OPTION]:
        _serve_the_judge()
        return 0
    from game import cli

    return cli.main()


def _serve_the_judge() -> None:
    """Act as the judge's child process, which loads a Python solution and runs it on request."""
    import site
    import warnings

    from game.judge.child import serve

    site.setquit()  # exit() and quit(), which a build leaves out
    warnings.simplefilter("ignore")
    del sys.argv[1:]
    serve.main()


if __name__ == "__main__":
    raise SystemExit(main())
