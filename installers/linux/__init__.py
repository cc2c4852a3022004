"""The .deb and the portable tarball."""
