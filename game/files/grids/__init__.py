"""Finding a grid in what other programs write: code, web pages, spreadsheets and pictures."""
