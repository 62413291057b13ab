"""The screens of Terraform."""
