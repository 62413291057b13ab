"""The words for each sort of slip that an edit can mend. They go with the line to look at.

They say what to look for there. They do not give the edit away, since that is the next step.
A {} stands for the learner's own code, which the edit replaces. A {variable} is filled in
by whoever makes the edit.
"""

from game.judge.imitations import Cause

LIMIT = Cause("bounds", "A comparison is off by one, so it goes wrong just at its limit.")
ROWS_FOR_COLUMNS = Cause("mixed-up", "Rows and columns are mixed up.")
ORDER = Cause("mixed-up", "{} are the wrong way round.")
VARIABLE = Cause("mixed-up", "It uses {} where another name is meant.")
CELL = Cause("mixed-up", "It uses {}, which belong to the wrong cell.")
FUNCTION = Cause("mixed-up", "It calls {} where another function is meant.")
OPPOSITE_TEST = Cause("condition", "A test asks the opposite of what is meant.")
AND_OR = Cause(
    "condition",
    "Its tests are joined wrongly. With “and” they must all hold, and with “or” one is enough.",
)
EXTRA_TEST = Cause("condition", "A test shuts out something that it should let through.")
ELIF = Cause("condition", "An elif is skipped once a test above it holds, but both are needed.")
IF_FOR_WHILE = Cause("condition", "An if runs only once, but this has to be repeated.")
SIGN = Cause("arithmetic", "It adds where it should take away, or the other way round.")
NUMBER = Cause("arithmetic", "The {} there is not the number that is meant.")
OFF_BY_ONE = Cause("arithmetic", "{} is off by one.")
EXTRA_TERM = Cause("arithmetic", "In {}, something is added or taken away wrongly.")
TEXT_FOR_NUMBER = Cause("characters", 'The text "1" and the number 1 are not equal, nor "0" and 0.')
NOT_TEXT = Cause("characters", "Only text can be joined to text, and not a number.")
WRONG_STEP = Cause("direction", "The steps are not the four neighbours: right, down, left and up.")
MISSING_STEP = Cause("direction", "One of the four neighbours is left out.")
COMPARES_FOR_SETS = Cause("no-effect", "It compares with == where it should store with =.")
RESULT_DROPPED = Cause("no-effect", "It works out a value, and then does not keep it.")
NOT_CALLED = Cause("no-effect", "It names a method, but does not call it.")
SORTS_IN_PLACE = Cause("no-effect", "A list's sort() changes the list itself, and returns None.")
NEVER_TAKES = Cause("no-effect", "It looks at a waiting cell, but never takes it out.")
TAKES_NEWEST = Cause("not-a-queue", "pop() takes the newest cell, as from a stack.")
UNSORTED = Cause("different-keys", "Twins may list their parts in different orders, until sorted.")
OVERWRITES = Cause("no-effect", "It replaces a value that it should build on.")
ADDS_ON = Cause("arithmetic", "It builds on a value that it should replace.")
NOT_SHARED = Cause(
    "scope", "A function sets a variable from outside it, which Python takes for a new one."
)
PRINTS = Cause("no-return", "It prints its result. The caller gets only what is returned.")
NO_RETURN = Cause("no-return", "A function ends without returning its result.")
LEAVES_WRONGLY = Cause(
    "early-return", "It leaves the whole loop or function, where it should only skip one turn."
)
RETURNS_A_CALL = Cause(
    "early-return", "The return ends the whole call, so its loop goes no further."
)
RETURN_IN_LOOP = Cause("early-return", "A return is indented too far, so it comes too soon.")
INDENT = Cause("misplaced", "A line has the wrong indent, so it runs at the wrong times.")
OUT_OF_ORDER = Cause("misplaced", "A line runs too early or too late.")
NOT_AFRESH = Cause(
    "misplaced", "{variable} is not started afresh each time round, so what it held carries over."
)
TOO_OFTEN_AFRESH = Cause(
    "misplaced", "Something that has to last is made afresh, and forgets what it held."
)
EXTRA_LINE = Cause("misplaced", "The solution does better without this line.")
WRONG_COLLECTION = Cause("collection", "It uses the wrong sort of collection for the job.")
BRACKETS = Cause("collection", "A cell is one pair of numbers, and its brackets are wrong.")
CHANGEABLE_KEY = Cause("unhashable", "What goes into a set must be a value that cannot change.")
LIST_FOR_PAIR = Cause("unhashable", "Square brackets make a list. A cell needs round ones.")
WRONG_VALUE = Cause("collection", "It uses a whole collection where its size is meant.")
REPEATS_COUNTED = Cause("islands", "Equal keys are counted more than once.")
SHARED_ROWS = Cause(
    "marks",
    "Multiplying a list of lists repeats one and the same row, so marking a cell marks its whole "
    "column.",
)
WRONG_MARK = Cause("marks", "True and False are the wrong way round.")
MARK_FOR_LAND = Cause("marks", "The test {} takes a cell that has been marked for new land.")
LETTER_TWICE = Cause("same-key", "{} stands for two different things in the key.")
LOSES_DETAIL = Cause("same-key", "Something that is needed is lost in {}.")
NEVER_MARKS = Cause("marks", "It does not mark a cell as found, so it can find that cell again.")
NEVER_ASKS = Cause("marks", "It marks cells, but here it does not ask whether a cell is marked.")
NEVER_ASKS_LAND = Cause("condition", "It does not ask whether a cell is land.")
NO_LOWER_BOUND = Cause("wrap", "It does not test for a row or a column below 0.")
NO_UPPER_BOUND = Cause("bounds", "It does not test for a row or a column that is too large.")
NO_BOUNDS = Cause("bounds", "It does not test whether a cell is on the board.")
POSITIONS = Cause(
    "islands", "The key holds where a cell is on the board, and not where it is in its island."
)
NO_BACKTRACK = Cause("no-backtrack", "The key does not show where the search turns back.")
NO_SELF = Cause("call", "A method is always given its own object first, and needs a name for it.")
SIZE_FOR_SHAPE = Cause("area", "It keeps only how many cells an island has, and not which.")
MISSING_ARGUMENT = Cause("call", "A call leaves out one of its arguments.")
