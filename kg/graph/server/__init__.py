"""The Neo4j server that `kg` runs when none is configured."""
