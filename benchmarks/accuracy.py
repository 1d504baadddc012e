"""Scores that `kg evaluate` does not give: accident types that people labelled, and typed lookups."""

import csv
import json
import tempfile
from pathlib import Path

from sklearn.metrics import accuracy_score, f1_score
from timing import CORPUS, ROOT, print_table

from kg import KnowledgeGraph

# Goh and Ubeynarayana's 11 types and ours, each mapped to the classes that both can express.
THEIRS = {
    "falls": "fall",
    "struck by moving objects": "struck",
    "struck by falling object": "struck",
    "collapse of object": "collapse",
    "caught in/between objects": "machinery",
    "electrocution": "electric",
    "traffic": "vehicle",
    "fires and explosion": "fire",
    "exposure to chemical substances": "poisoning",
    "exposure to extreme temperatures": "burn",
    "others": "other",
}
OURS = {"explosion": "fire", "lifting": "struck", "drowning": "other", None: "other"}


def rows_of(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


graph = KnowledgeGraph()
wanted = [THEIRS[row["accident_type"].strip().casefold()] for row in rows_of(CORPUS / "osha-typed.csv")]
# The file's own column of types must not reach the extractor, which would use it.
with tempfile.TemporaryDirectory() as folder:
    lines = (
        json.dumps({key: row[key] for key in ("id", "title", "narrative")})
        for row in rows_of(CORPUS / "osha-typed.csv")
    )
    (unlabelled := Path(folder, "narratives.jsonl")).write_text("\n".join(lines))
    found = [OURS.get(report["type"], report["type"]) for report in graph.extract(unlabelled)]
scores = [
    ("type accuracy", accuracy_score(wanted, found), len(wanted)),
    ("type macro-F1", f1_score(wanted, found, average="macro"), len(wanted)),
]

queries = rows_of(ROOT / "labels" / "invented" / "queries-test.tsv", delimiter="\t", quoting=csv.QUOTE_NONE)
parents = {row["code"]: row["parent"] or row["code"] for row in graph.catalogue()}
pairs = [(parents.get(row["code"]), parents.get(graph._workspace.phrases.match(row["query"]).code)) for row in queries]
related, unrelated = [pair for pair in pairs if pair[0]], [pair for pair in pairs if not pair[0]]
for name, among, counted in (
    ("lookup: right risk", related, lambda code, got: got == code),
    ("lookup: wrong risk", related, lambda code, got: got not in (code, None)),
    ("lookup: unrelated query matched", unrelated, lambda _, got: got is not None),
):
    scores.append((name, sum(counted(*pair) for pair in among) / len(among), len(among)))
print_table(("measure", "score", "n"), scores)
