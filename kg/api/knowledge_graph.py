"""`KnowledgeGraph`: everything that the command line does, from Python."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Self

from kg.api.backups import Backups
from kg.api.causal import CausalAnalysis
from kg.api.derived import refresh_derived
from kg.api.documents import Documents
from kg.api.pages import Pages
from kg.api.projects import Projects
from kg.api.queries import Queries
from kg.api.resilience import Resilience
from kg.api.results import Ingested, Record, report_record
from kg.api.texts import TextAnalysis
from kg.api.workers import Workers
from kg.api.workspace import Workspace
from kg.domain.errors import InputError
from kg.domain.progress import Progress
from kg.domain.records import Failure
from kg.domain.reviews import DOUBTFUL

if TYPE_CHECKING:
    from collections.abc import Callable

    from kg.api.extracting import Paths


class KnowledgeGraph(Backups, CausalAnalysis, Documents, Pages, Queries, TextAnalysis, Resilience, Workers, Projects):
    """A graph of accidents: the one at `NEO4J_URI` if that is set, or else the local one in `home`.

    Nothing is started or loaded until a method needs it. Errors are `KgError`s.
    """

    def __init__(
        self,
        home: str | Path | None = None,
        *,
        model: str | Path | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._workspace = Workspace(home, model, progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. The local server stays up."""
        self._workspace.close()

    def ingest(self, paths: "Paths", *, text_column: str | None = None, id_column: str | None = None) -> Ingested:
        """Read files and folders into the graph. What cannot be read is listed in `failed`; the rest goes in."""
        from kg.api.ingesting import Ingestion
        from kg.read.rows import Columns

        return Ingestion(self._workspace).run(paths, Columns(text_column, id_column))

    def extract(
        self,
        paths: "Paths",
        *,
        text_column: str | None = None,
        id_column: str | None = None,
        on_failure: "Callable[[Failure], None] | None" = None,
    ) -> Iterator[Record]:
        """Each report's facts and findings, with no database.

        Without `on_failure`, files that could not be read raise an error after the last report.
        """
        from kg.api.extracting import extracted_records
        from kg.read.rows import Columns

        return extracted_records(self._workspace, paths, Columns(text_column, id_column), on_failure)

    def remove(self, *names: str | Path) -> list[Record]:
        """Take out reports by id, key, file or folder. If any name is unknown or ambiguous, nothing changes."""
        from kg.graph.reports import find_reports
        from kg.graph.writing import change_reports

        database, catalogue = self._workspace.database, self._workspace.catalogue
        found = {row["key"]: row for name in names for row in find_reports(database, str(name), several=True)}
        self._workspace.prepared_database().writing(lambda tx: change_reports(tx, catalogue, remove=found))
        refresh_derived(self._workspace)
        return list(found.values())

    def show(self, name: str | Path) -> Record:
        """One stored report, as `extract` gives it, with reviews applied."""
        from kg.graph.reports import find_reports, load_report, same_accident_reports

        database = self._workspace.database
        key = find_reports(database, str(name), several=False)[0]["key"]
        record = report_record(database.reading(lambda tx: load_report(tx, key)), self._workspace.catalogue)
        return record | {"same_accident": same_accident_reports(database, key)}

    def cypher(
        self, query: str, parameters: Mapping[str, object] | None = None, *, write: bool = False
    ) -> list[Record]:
        """The rows of a query. One that writes is refused unless `write` is set."""
        return self._workspace.database.run_users_query(query, parameters or {}, write)

    def risk(self, text: str, *, quotes: int = 5, lang: str | None = None) -> Record:
        """The risk that a code, name or phrase means, with its counts and evidence. With no match, `code` is None."""
        from kg.api.risks import risk_answer

        return risk_answer(self._workspace, text, quotes, lang)

    def catalogue(self) -> list[Record]:
        """Every risk, the user's own included."""
        from kg.api.risks import catalogue_row

        return [catalogue_row(risk) for risk in self._workspace.catalogue.values()]

    def review(
        self, report: str | None = None, *, below: float | None = None, limit: int = 50, decided: bool = False
    ) -> list[Record]:
        """Findings under a confidence and causes outside the catalogue; or, with `decided`, past decisions."""
        from kg.graph.reports import find_reports
        from kg.graph.reviewing import findings_to_review

        database = self._workspace.database
        key = find_reports(database, report, several=False)[0]["key"] if report else None
        return findings_to_review(database, DOUBTFUL if below is None else below, limit, key, decided)

    def accept(self, *findings: str) -> None:
        """Confirm findings. They stay even if a later model misses them."""
        self._decide(findings, "accepted")

    def reject(self, *findings: str) -> None:
        """Take findings, and the links that rest on them, out of every count."""
        self._decide(findings, "rejected")

    def recode(self, finding: str, code: str) -> None:
        """Give a finding another catalogue code."""
        if not code.strip():
            raise InputError("the code is empty; `kg catalogue` lists the codes")
        self._decide((finding,), "recoded", code.strip().upper())

    def undo_review(self, *findings: str) -> None:
        """Forget the decisions on findings."""
        self._decide(findings, None)

    def _decide(self, findings: tuple[str, ...], decision: str | None, code: str | None = None) -> None:
        from kg.graph.reviewing import decide

        catalogue = self._workspace.catalogue
        self._workspace.prepared_database().writing(lambda tx: decide(tx, catalogue, findings, decision, code))
        refresh_derived(self._workspace)

    def train(
        self,
        labels: "Paths",
        out: str | Path,
        *,
        texts: "Paths" = (),
        base: str | None = None,
        epochs: int = 4,
        learning_rate: float | None = None,
        segments: bool = True,
    ) -> None:
        """Train this graph's model further on labels, or with `base` a pretrained encoder, and write it to `out`."""
        from kg.api.training import train_model

        train_model(self._workspace, labels, texts, Path(out), base, epochs, learning_rate, segments)

    def evaluate(self, labels: "Paths", *, texts: "Paths" = (), split: str = "test") -> list[Record]:
        """Scores of this graph's model on labelled reports, with 95% intervals."""
        from kg.api.training import evaluate_model

        return evaluate_model(self._workspace, labels, texts, split)

    def start(self) -> Record:
        """Start the local server, or reach the external one. Returns `status()`."""
        self._workspace.prepared_database()
        return self.status()

    def stop(self) -> bool:
        """Stop the local server. Returns whether it was running."""
        from kg.api.server import stop_server

        return stop_server(self._workspace)

    def status(self) -> Record:
        """Where the server is, whether it runs, and what it holds. Starts nothing."""
        from kg.api.server import server_status

        return server_status(self._workspace)
