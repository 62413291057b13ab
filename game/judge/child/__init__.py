"""What runs in the child process, beside a Python solution. It uses nothing else of ours."""
