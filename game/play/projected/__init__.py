"""Each kind of puzzle as the classroom draws it: large, and with nothing at stake."""
