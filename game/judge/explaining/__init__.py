"""Saying what a Python solution did on its failing board, in the words of the algorithm.

Each sentence is a fact from the recording of that run. Why it happened is left to `mending/`.

    account.py     chooses what to tell, and tells of endless runs, edges and keys
    scan.py        finds the scan and its fills in a recording, and tells where they went wrong
    exceptions.py  has a plain sentence for each exception that beginners meet here
"""
