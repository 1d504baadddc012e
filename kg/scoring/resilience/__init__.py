"""Resilience from accident records: entropy weights, Monte Carlo intervals and tiers."""
