"""What a person keeps revealing: terms that recur in a sliding window of time (SL-SDMA)."""
