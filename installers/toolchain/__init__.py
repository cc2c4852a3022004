"""The tools that the builds and checks run. Each is set up on first use and then kept."""
