"""Where the tests find the project's own files."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
SAMPLES = ROOT / "tests" / "samples"  # a file of each stored format, as a release wrote it
