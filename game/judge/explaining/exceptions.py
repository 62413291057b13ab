"""A plain sentence, in terms of this problem, for each exception that beginners meet in it."""

import re

from game.judge.imitations import Cause

# Each row has a pattern for part of Python's message, the cause's name, and the words. In the
# words, \1 stands for the pattern's first group. The first row that matches is used.
SENTENCES = (
    (
        r"unhashable type: '(list|set|dict|deque|collections.deque)'",
        "unhashable",
        r"It uses a \1 as a key. A set or a dictionary finds a key by its hash, so a key must "
        r"never change, and a \1 can. A tuple, a string or a frozenset cannot.",
    ),
    (
        r"unhashable type: '(\w+)'",
        "unhashable",
        r"It uses a \1 as a key, but that class has no hash. A class with __eq__ needs __hash__ "
        "too, and a dataclass needs frozen=True.",
    ),
    (
        r"Unbound.* variable '(set|list|tuple|len|min|max|sum)'|'\w+' object is not callable",
        "scope",
        "It calls something that is no function. A variable with a function's name, such as set, "
        "list or max, hides that function, so give the variable another name.",
    ),
    (
        r"'dict' object has no attribute '(?:add|append)'",
        "collection",
        "In Python, {} makes an empty dictionary, which has no add(). set() makes an empty set.",
    ),
    (
        r"'(tuple|frozenset)' object has no attribute '(?:add|append|extend|sort)'",
        "collection",
        r"A \1 can never change. Collect the items in a list, and call \1() on that at the end.",
    ),
    (
        r"'list' object has no attribute 'popleft'",
        "collection",
        "A list has no popleft(). Only a deque does.",
    ),
    (
        r"'(list|set|str|collections.deque)' object has no attribute "
        r"'(add|append|push|popleft|extend|sort)'",
        "collection",
        r"A \1 has no \2(). A set grows by add(), and a list or a deque by append().",
    ),
    (
        r"\b(add|append)\(\) takes exactly one argument",
        "collection",
        r"It gives \1() the row and the column as two values. A cell is one value: a pair, in "
        "brackets of its own.",
    ),
    (
        r"indices must be integers or slices, not tuple",
        "collection",
        "It indexes a list with a whole cell. A grid is a list of rows, so it takes the row and "
        "then the column, each in square brackets of its own.",
    ),
    (
        r"cannot unpack non-iterable (?:builtin_function_or_)?method",
        "no-effect",
        "It takes a method itself for a cell. A method runs only if brackets follow its name.",
    ),
    (
        r"cannot unpack non-iterable int|values to unpack",
        "collection",
        "It splits a value into a row and a column, but that value is not one pair. Something "
        "other than a cell was put among the cells.",
    ),
    (
        r"It returned None",
        "no-return",
        "The function ends without returning its answer. Printing the answer does not return it.",
    ),
    (
        r"It returned [\[({f].*not an integer",
        "collection",
        "It returns a whole collection, where the problem asks for one number.",
    ),
    (
        r"NoneType",
        "no-return",
        "It uses a value that is None. That is what a function gives when it ends without a "
        "value to return, and what sort(), add() and append() give.",
    ),
    (
        r"UnboundLocalError.* variable '(\w+)'",
        "scope",
        r"It uses \1 before this call has given it a value. A function that sets a variable gets "
        "one of its own, even if there is one of that name outside it.",
    ),
    (
        r"NameError.*'(\w+)' (?:is not defined|where it is not .* scope)$",
        "mixed-up",
        r"Nothing called \1 exists at that point. It may be misspelt, belong to another function "
        "or to self, or be set only later.",
    ),
    (
        r"(\w+)\(\) (?:missing \d+ required|takes .* positional argument)",
        "call",
        r"The call of \1() does not give one argument for each of its parameters.",
    ),
    (
        r"concatenate str|expected str instance|'(?:int' and 'str|str' and 'int)'",
        "characters",
        "It mixes a number with text. Python never turns one into the other by itself.",
    ),
    (
        r"'int' object is not (?:iterable|subscriptable)|type 'int' has no len",
        "collection",
        "It treats one number as if it were a collection, such as a row, a cell or an island.",
    ),
    (
        r"'(set|frozenset)' object is not subscriptable",
        "collection",
        r"It picks from a \1 by place, but a \1 has no order. A for loop gives each member, and "
        "min() gives the least.",
    ),
    (
        r"not supported between instances of (?:'(set|list)' and 'int'|'int' and '(set|list)')",
        "collection",
        r"It compares a number with a whole \1\2. len() gives the size of that.",
    ),
    (
        r"for [-+]: 'tuple' and 'tuple'|for [-+]: 'tuple' and 'int'",
        "collection",
        "It does arithmetic on a whole cell. Split the cell first, as in r, c = cell, and work on "
        "the row and the column separately.",
    ),
    (
        r"pop from (?:an )?empty",
        "condition",
        "It takes a cell from its stack or queue when none is waiting.",
    ),
    (
        r"(min|max)\(\) (?:arg is an empty|iterable argument is empty)",
        "empty",
        r"It asks for the \1() of nothing. A board may have no land, and a fill that starts on "
        "water, or on a cell already found, takes no cells.",
    ),
    (
        r"Set changed size during iteration",
        "collection",
        "It changes a set while a for loop is going through it. Put the new members in a new set.",
    ),
    (
        r"changed size during iteration|mutated during iteration",
        "collection",
        "It changes a collection while a for loop is going through it. A fill takes its cells "
        "out one at a time, in a while loop.",
    ),
    (
        r"KeyError",
        "missing-key",
        "It looks something up in a dictionary or a set that does not hold it.",
    ),
    (
        r"IndexError.*out of range",
        "index",
        "It uses a place that a list does not have. Either a cell is looked up before it is known "
        "to be on the board, or a table that the code has made is too small.",
    ),
)


def plain_cause_of(message: str) -> Cause | None:
    """Return what an error's message means for a flood fill, or None if it is an unusual one."""
    for pattern, name, words in SENTENCES:
        if found := re.search(pattern, message):
            return Cause(name, found.expand(words))
    return None
