"""The menu-bar app in a .pkg. It is built on a Mac with Apple silicon."""
