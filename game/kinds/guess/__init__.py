"""Guess: say how many distinct shapes the board holds."""
