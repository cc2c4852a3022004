"""What decides that a sentence discloses: the model, the rules and the user's terms."""
