"""A file becomes documents."""
