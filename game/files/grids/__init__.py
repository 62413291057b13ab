"""Finding the grids in what other programs write: code, web pages, spreadsheets and pictures.

One rule holds throughout: a text that could be misread is refused, and whatever had to be assumed
is reported in a note. docs/grid-formats.md describes what is accepted.

A text goes through these stages in order. Start reading at `page.levels_in`, which runs them.

1. size.py refuses a text that is plainly too large, before any costly work.
2. legend.py reads what the text says about its symbols, such as "0 = land".
3. answers.py leaves out a problem's outputs, explanations and limits.
4. decoration.py takes off markup, comment marks, line numbers and frames.
5. If the text has brackets, it is searched for arrays:
     lists.py       reads one innermost pair of brackets;
     arrays.py      gathers those lists into arrays;
     changes.py     refuses code that may change an array, with the help of three files:
       statements.py    cuts the code into functions and lines,
       spellings.py     rewrites each line in a simpler form,
       expressions.py   works out what each expression makes of the array.
6. rows.py reads the grids that are written with one row on each line, using in turn:
     unfolding.py   to give each row a line of its own;
     marking.py     to decide which lines are rows;
     cases.py       to follow the counts and sizes in the input for an online judge;
     labels.py      to take off the labels of rows and columns;
     blanks.py      to decide whether spaces and blank cells are water;
     prose.py       to find titles, and to account for every other line.
7. cells.py turns the rows of symbols into land and water.

lines.py holds what many stages need to know about a single line.

Two kinds of file are not text. workbooks.py turns each sheet into CSV and sends that through the
stages above, and pictures.py makes a grid straight from the pixels.
"""
