"""The commands: parse, call the Python interface, print."""
