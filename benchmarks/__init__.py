"""Speed and memory, each as a ratio within one run: `python -m benchmarks`."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
