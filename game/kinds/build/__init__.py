"""Build a key: put a shape key together from parts, and see whether it can be broken."""
