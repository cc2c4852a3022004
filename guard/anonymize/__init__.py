"""Publish a table so that no row can be told from k - 1 others, period by period (DIDF)."""
