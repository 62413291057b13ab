"""The kinds of level. `kind.py` says what each supplies, and `table.py` lists them."""
