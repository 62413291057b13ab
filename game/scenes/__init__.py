"""One screen a file. A screen arranges views and turns input into calls on `play`."""
