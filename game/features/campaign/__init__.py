"""The map of chapters and received packs, and the screen that ends each one."""
