"""Running the engine, and anything else that may block, off the UI thread."""
