"""The measurements in the model card."""
