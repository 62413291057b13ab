"""Compiling a solution, and running it in a child process under limits.

`languages.py` is the way in. It returns a runner from `runners.py`, which talks to a process from
`process.py`. `java.py` and `cpp.py` compile, with what they share in `compilers.py`.
`sandbox/` confines the processes, and
`blocked.py` says what it kept a solution from doing.
"""
