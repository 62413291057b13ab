"""What every screen is built on: its base class, requests, and the round's and reveal's frames."""
