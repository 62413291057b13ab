"""The results that Test my code saves. Nothing here needs pygame."""
