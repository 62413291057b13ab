"""The puzzle itself. Start with `solver.py`, then `shapes.py` and `search.py`."""
