"""The `chatguard` command."""
