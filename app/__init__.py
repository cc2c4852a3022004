"""The desktop application. It holds no detection logic."""
