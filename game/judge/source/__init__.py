"""Reading a learner's solution as text, and finding the function to call. Nothing here runs it.

`text.py` reads a file or a paste, helped by `comments.py` and `other_languages.py`. `python.py`
lists the functions of a Python file. For Java and C++, `syntax.py` parses, `outline.py` lists the
functions, and `trimming.py` cuts away all but the solution. `entry.py` chooses among the functions,
and `finding.py` applies all of this to a paste, a file or a class's folder.
"""
