"""The classroom's stage and its panels."""
