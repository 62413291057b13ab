"""Finding a grid in text: code, a web page, a spreadsheet."""
