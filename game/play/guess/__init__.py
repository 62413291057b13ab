"""The screens of Guess."""
