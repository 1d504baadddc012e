"""The worker network on a real survey: does safety climate predict a worker's lost-time accidents?

The data are from github.com/pgmj/Prevent_safety (CC BY 4.0).
"""

import csv
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import CORPUS, print_table

from kg import KnowledgeGraph

SURVEY = CORPUS / "safety-climate-survey.csv"
AGREEMENT = "Stämmer inte alls; Stämmer ganska dåligt; Stämmer ganska väl; Stämmer helt"
ACCIDENTS = "Ja, fyra gånger eller fler; Ja, tre gånger; Ja, två gånger; Ja, en gång; Nej"


def rows_of(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def main() -> None:
    mappings = {
        "22 items": {item: item for item in rows_of(SURVEY)[0] if item[0] == "q" and "_" in item},
        "4 subscales": {row["itemnr"]: row["delskala"] for row in rows_of(CORPUS / "safety-climate-items.csv")},
    }
    rows = []
    with TemporaryDirectory() as folder:
        mapping = Path(folder) / "mapping.csv"
        for name, factors in mappings.items():
            with mapping.open("w", encoding="utf-8", newline="") as file:
                items = [(item, factor, AGREEMENT) for item, factor in factors.items()]
                csv.writer(file).writerows([("item", "factor", "answers"), *items, ("q6", "state", ACCIDENTS)])
            report = KnowledgeGraph(folder).train_workers(SURVEY, mapping=mapping)
            print(f"{name}: {report['used']} of {report['rows']} rows; clearly beats the mean: {report['useful']}")
            rows += [
                (name, row["model"], f"{row['accuracy']:.1%}", row["rmse"], f"{row['found']} of {row['at_risk']}")
                for row in report["cross_validation"]
            ]
    print_table(("Inputs", "Model", "Right grade", "RMSE", "Grade 3 or 4 found"), rows)


if __name__ == "__main__":
    main()
