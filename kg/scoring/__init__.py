"""Pure functions that score: resilience, AHP, worker warning and project level."""
