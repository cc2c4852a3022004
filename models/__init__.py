"""Data, training and evaluation of the disclosure model. Not part of the wheel."""
