"""What the generator grows and places islands with."""
