"""The facts that are parsed rather than learnt: dates, counts, sums and places."""
