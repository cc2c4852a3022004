"""Templates for managed policy, generated from the settings declaration."""
