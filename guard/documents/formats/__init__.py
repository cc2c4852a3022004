"""One reader for each format: a binary stream in, passages out. Each is imported when first met."""
