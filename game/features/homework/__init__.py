"""Homework: a student hands in first attempts, and a teacher collects a class's results."""
