"""Whole-process times of `kg centrality` and `kg query` on a large graph, against a small one.

python benchmarks/queries.py SMALL_HOME LARGE_HOME [QUERY...]   By default, the queries that read the most.
"""

import sys
from functools import partial
from pathlib import Path

from timing import KG, print_table, run, seconds

HEAVIEST = ("common-risks", "observed-chains", "heaviest-chains", "cycles", "centrality", "search-findings")

homes, rows = [Path(home) for home in sys.argv[1:3]], []
for command in (["centrality"], *(["query", name] for name in sys.argv[3:] or HEAVIEST)):
    # The median of three leaves out the first run, in which the server plans the query.
    small, large = (seconds(partial(run, *KG, *command, home=home)) for home in homes)
    rows.append((f"`kg {' '.join(command)}`", small, large, large / small))
print_table(["Command", "Small graph, s", "Large graph, s", "Ratio"], rows)
