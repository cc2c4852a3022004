"""Watching the clipboard, and what a private clip triggers."""
