"""Finding the line to change in a Python solution, by trying small edits of a copy.

An edit after which the solution is right is evidence for the line that it changes.

    lead.py         chooses the code to edit, and the boards that an edited copy must pass
    search.py       tries the edits in turn, and follows up any that mends only part
    code.py         holds the solution's text and syntax tree, and makes an `Edit` of them
    variables.py    sorts its variables, and finds the pairs of them that stand for a cell
    expressions.py  has the edits within a line: an operator, a number, a call
    names.py        has the edits that use one variable, or one pair of them, for another
    statements.py   has the edits of whole lines: an indent, a move, a return
    additions.py    has the edits that add what was left out: a test, a mark, a direction
    slips.py        has the words for each sort of slip that those edits mend
    harmless.py     says whether a program's edited copies may run without a sandbox
"""
