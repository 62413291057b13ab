"""The screens of Build a key: the puzzle, the reveal and the editor's form."""
