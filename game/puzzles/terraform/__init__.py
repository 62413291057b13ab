"""The rules of Terraform, in which the player flips cells to reach a number of shapes."""
