"""Whole-process times of the analyses on a large graph, against a small one.

python benchmarks/commands.py SMALL_HOME LARGE_HOME [COMMAND...]
"""

import shlex
import sys
from functools import partial
from pathlib import Path

from timing import KG, print_table, run, seconds

COMMANDS = (
    *("rules", "centrality", "chains", "chains --likely", "cycles", "prevent --budget 3", "network", "summary"),
    *("similar 'The sling broke and the load fell'", "resilience", "review"),
    *(f"query {name}" for name in ("common-risks", "observed-chains", "heaviest-chains", "cycles", "search-findings")),
)
PARTY = "MATCH (o:Organization) RETURN o.name AS name ORDER BY COUNT { (o)<-[:FAULTS]-() } DESC, name LIMIT 1"

homes, rows = [Path(home) for home in sys.argv[1:3]], []
for command in sys.argv[3:] or (*COMMANDS, "party"):
    times = []
    for home in homes:
        words = shlex.split(command)
        if command == "party":
            words.append(run(*KG, "cypher", PARTY, "--format", "csv", home=home).splitlines()[1])
        # The median of three leaves out the first run, in which the server plans the query.
        times.append(seconds(partial(run, *KG, *words, home=home)))
    rows.append((f"`kg {command}`", *times, times[1] / times[0]))
print_table(["Command", "Small graph, s", "Large graph, s", "Ratio"], rows)
