"""The rules and saves of Today's voyage and Endless, which need no pygame."""
