"""Compiling a solution, and running it in a child process under limits."""
