"""Each kind of level's puzzle screen, reveal and editor form, and the table that lists them."""
