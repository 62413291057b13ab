"""Test my code: run a learner's solution, find a board that breaks it, and show why."""
