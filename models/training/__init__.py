"""Fine-tuning, distilling and exporting the model."""
