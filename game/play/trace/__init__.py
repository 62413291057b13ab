"""The screens of Trace."""
