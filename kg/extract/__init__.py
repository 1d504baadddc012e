"""A document becomes a report. Nothing here touches the database."""
