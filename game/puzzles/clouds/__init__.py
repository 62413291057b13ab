"""Clouds: work out the hidden land from the order in which a search found the rest."""
