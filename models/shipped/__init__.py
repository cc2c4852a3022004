"""The shipped model, installed as `guard.shipped`."""
