"""Published methods and peer products, for comparison."""
