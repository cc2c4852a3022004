"""What X11 and Wayland sessions have in common."""
