"""What the homework screens and `islands results` work out. It needs no pygame."""
