"""The screens of Build."""
