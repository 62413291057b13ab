"""Testing one step of Write it.

`program.py` joins the step's code to the earlier functions. `run.py` tests that, and reports a
`Result`, with a `Showing` of the code at work on one board.
"""
