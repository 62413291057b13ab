"""Grids, searches, shapes and the solver. Start with `solver.py`, which is the whole algorithm."""
