"""Reading a learner's solution as text, and finding the function to call. Nothing here runs it.

`text.py` reads a file or a paste, helped by `notebooks.py`, `comments.py` and `other_languages.py`.
`python.py` lists the functions of a Python file. For Java and C++, `syntax.py` parses, `outline.py`
lists the functions, and `trimming.py` cuts away all but the solution. `entry.py` chooses among the
functions, and `finding.py` says by that how much a file looks like a solution.

`class_work.py` finds each student's work in a class's download, and `candidates.py` chooses their
solution. `own_files.py` finds the files that go with one, and copies them to where it will run.
`starter.py` supplies the empty solution that a learner begins from.
"""
