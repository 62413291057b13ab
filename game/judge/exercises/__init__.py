"""Testing one step of Write it.

`program.py` joins the step's code to the earlier functions, and `run.py` starts a test of that.
`trial.py` is the test. It reads the code (`reading.py`), has the child make the calls that
`checks.py` and `table.py` ask for (`examiner.py`), and explains any failure (`telling.py` and
`misconceptions.py`). It reports a `Result`, with scenes of the code at work (`showing.py`).
"""
