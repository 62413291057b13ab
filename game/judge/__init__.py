"""The judge tests a learner's solution, finds a small board that breaks it, and explains why."""
