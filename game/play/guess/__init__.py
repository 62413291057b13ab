"""The screens of Guess: the puzzle with its board and tools, and the reveal."""
