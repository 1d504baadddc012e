"""Records, the catalogue and errors: what every other folder shares."""
