"""Pure functions over accidents: rules, the causal network, chains, cycles, keywords and topics."""
