"""Hand-ins and a class's results, for the screens and `islands results`. They need no pygame."""
