"""One `.cypher` file a question, and the Browser guide and style made from them."""
