"""The stage and its panels."""
