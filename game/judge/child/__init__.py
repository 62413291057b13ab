"""The program that runs in a child process and holds a Python solution.

`serve.py` answers the judge's requests, `solution.py` loads and calls the solution, `helpers.py`
imports the files beside it, and `refusals.py` explains what a sandbox blocked. `key_sites.py` finds
the solution's keys, `watching.py` records a run, and `edited.py` runs an edited copy. `calling.py`
and `close_watching.py` are for the steps of Write it. `probe_attempts.py` is a program apart. They
import nothing else of the game.
"""
