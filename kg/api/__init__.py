"""The Python interface: it wires reading, extraction and the graph, a file a capability."""
