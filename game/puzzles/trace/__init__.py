"""The rules of Trace, in which the player runs a search by hand."""
