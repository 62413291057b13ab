"""What the screens of every feature and kind are built on."""
