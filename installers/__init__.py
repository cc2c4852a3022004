"""Builds the installers: `python3 -m installers --help`."""
