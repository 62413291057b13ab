"""Pictures and paper: PNG, GIF and PDF, with no display needed."""
