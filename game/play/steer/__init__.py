"""The screens of Steer."""
