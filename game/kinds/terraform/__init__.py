"""Terraform: flip cells until the board holds so many shapes."""
