"""The lookup pages and the JSON API."""
