"""The generator of Guess levels, and the parts that the other generators borrow from it."""
