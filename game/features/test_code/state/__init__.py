"""What Test my code saves, which needs no pygame."""
