"""The rules of Guess, in which the player says how many distinct shapes a board holds."""
