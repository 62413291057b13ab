"""The screens of Fool."""
