"""Hiding, softening and restoring what was found."""
