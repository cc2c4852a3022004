"""The per-machine .msi, built on Linux."""
