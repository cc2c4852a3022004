"""Colours, icons and the small widgets that every page shares."""
