"""Answers become figures, pages and exports."""
