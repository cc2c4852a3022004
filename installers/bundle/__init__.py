"""The frozen folder that every installer wraps, and the record of what is in it."""
