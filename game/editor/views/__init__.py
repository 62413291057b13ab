"""The editor's board and panels."""
