"""Writing a message: the editor, its findings, their fixes and the conversation."""
