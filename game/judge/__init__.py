"""The judge tests a learner's solution, finds a small board that breaks it, and explains why.

Start at `testing.py`, which is the only way to run a solution, and then read `trial.py`.

From a file to a process that answers questions:

    source/         reads the text, and chooses the *entry*: the function that will be called
    running/        compiles it, and starts a *host*: a child process that holds it, under limits
    child/          is the host for Python; those for Java and C++ are in assets/judge/

From that process to a verdict:

    testing.py      tests a file, a program or a whole class, as a job that can be cancelled
    trial.py        tries boards until one fails, then has that board shrunk and explained
    problems.py     is the table of problems: each one's names, oracle, boards and starter
    text_cells.py   tells whether a solution expects characters or integers
    subject.py      asks the solution about one board, and knows the right answer
    boards.py       makes the boards, and the batches of shapes that are tried in every pair
    packing.py      lays islands out in rows, to make a board
    pairing.py      packs islands tightly, so that every two of them meet on some legal board
    shrinking.py    makes a failing board as small as it can
    causes.py       names the likely mistake, by trying further boards
    imitations.py   has solvers with one known mistake each, to compare the solution with
    other_problems.py
                    notices a solution that is right for another problem
    explaining/     says what a Python solution did on that board, from a recording
    mending/        finds the line to change in it, by trying small edits
    report.py       holds the result, and gives it as words or JSON
    class_sheet.py  gives a class's results as a spreadsheet

Watching a Python solution run:

    recording.py    records its lines, its reads of the grid and its keys, on one board
    walkthrough.py  times that recording, and narrates it beside a right search

A *legal* board is one that every problem allows: at most 50×50. A failure is always shown on one.
"""
