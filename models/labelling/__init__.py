"""Choosing sentences to label, and turning terse label sheets into rows."""
