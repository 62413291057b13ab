"""Benchmarks of speed and memory, run by `python -m benchmarks`.

Each result is a ratio, mostly of two figures from the same run, so that it depends little on the
machine.
"""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
