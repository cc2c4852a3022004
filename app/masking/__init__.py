"""What the user chose to hide, and the placeholders that stand in for it."""
