"""The window, its loop, the stack of screens, input and sound."""
