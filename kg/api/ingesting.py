"""Ingest: read, skip what is unchanged, extract, and write in batches."""

import glob
import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from kg.api.derived import refresh_derived
from kg.api.extracting import Paths, documents_in, extract_all, files_in
from kg.api.results import Ingested
from kg.api.workspace import Workspace
from kg.domain.records import Document, Failure, key_of
from kg.domain.sameness import text_bands
from kg.extract.relevance import is_accident_report
from kg.graph import reports
from kg.graph.stored import Origin, StoredReport
from kg.graph.writing import change_reports
from kg.read.rows import Columns

_CHECKED_AT_ONCE = 100
_BATCH_REPORTS, _BATCH_CHARACTERS = 200, 300_000


class Ingestion:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._extractor = workspace.extractor_fingerprint
        self._counts: Counter[str] = Counter()
        self._failures: list[Failure] = []
        self._rows_read: Counter[str] = Counter()
        # Reports done and met so far, and files not yet opened, each of which holds at least one.
        self._done = self._met = self._unopened = 0

    def run(self, paths: Paths, columns: Columns) -> Ingested:
        workspace = self._workspace
        found = files_in(workspace, paths)
        self._failures += found.failures
        if not any(file.is_file() for file in found.files):
            # No server is started for a mistyped path.
            missing = [each for each in documents_in(found.files, columns) if isinstance(each, Failure)]
            return Ingested(failed=(*self._failures, *missing))
        database = workspace.prepared_database()
        if workspace.external_uri and not database.gds_version():
            workspace.progress.note(
                f"Neo4j at {database.address.shown} lacks GDS. Ingest and lookups work; for gds.* queries, "
                "install its Graph Data Science plugin."
            )
        self._store(self._documents(found.files, columns), columns)
        self._tell_of_dropped_rows()
        self._redo_outdated()
        refresh_derived(workspace)
        return Ingested(**self._counts, failed=tuple(self._failures), **reports.totals(database))

    def _documents(self, files: list[Path], columns: Columns) -> Iterator[Document | Failure]:
        for opened, file in enumerate(files, 1):
            self._unopened = len(files) - opened
            for document in documents_in([file], columns):
                self._met += 1
                if isinstance(document, Document) and document.row is not None:
                    self._rows_read[document.source] += 1
                yield document

    def _store(self, documents: Iterable[Document | Failure], columns: Columns) -> None:
        batch: list[StoredReport] = []
        for result in extract_all(self._workspace, self._changed(iter(documents))):
            self._advance()
            if isinstance(result, Failure):
                self._failures.append(result)
                continue
            document, report = result
            if not is_accident_report(report):
                self._counts["skipped"] += 1
                self._workspace.progress.note(f"Skipped {report.source}: it does not tell of an accident.")
                continue
            chosen = (columns.text, columns.id) if document.row is not None else ()
            origin = Origin(key_of(document.source), _fingerprint(document), self._extractor, *chosen)
            batch.append(StoredReport(report, origin, text_bands(report.text)))
            if len(batch) >= _BATCH_REPORTS or sum(len(each.report.text) for each in batch) >= _BATCH_CHARACTERS:
                self._write(batch)
                batch = []
        if batch:
            self._write(batch)

    def _changed(self, documents: Iterator[Document | Failure]) -> Iterator[Document | Failure]:
        while chunk := list(islice(documents, _CHECKED_AT_ONCE)):
            keys = [key_of(each.place) for each in chunk if isinstance(each, Document)]
            stored = reports.versions(self._workspace.database, keys)
            for each in chunk:
                if isinstance(each, Document) and stored.get(key_of(each.place)) == (
                    _fingerprint(each),
                    self._extractor,
                ):
                    self._counts["unchanged"] += 1
                    self._advance()
                else:
                    yield each

    def _write(self, batch: list[StoredReport]) -> None:
        workspace = self._workspace
        self._counts += workspace.database.writing(lambda tx: change_reports(tx, workspace.catalogue, put=batch))

    def _advance(self) -> None:
        self._done += 1
        self._workspace.progress.step("Reading reports", self._done, self._met + self._unopened)

    def _tell_of_dropped_rows(self) -> None:
        """They are not removed unasked: this month's export may have been saved over last month's."""
        for source, read in self._rows_read.items():
            if (gone := reports.count_from_file(self._workspace.database, source) - read) > 0:
                self._workspace.progress.note(
                    f"{gone} report(s) from {source} are no longer read from it, and stay in the graph. "
                    "To drop them, `kg remove` the file and ingest it again."
                )

    def _redo_outdated(self) -> None:
        """Reports of an older model or catalogue are read again from their files: the graph has only masked text."""
        database = self._workspace.database
        outdated = reports.outdated(database, self._extractor)
        for columns in dict.fromkeys(Columns(row["text"], row["id"]) for row in outdated):
            rows = [row for row in outdated if Columns(row["text"], row["id"]) == columns]
            keys = {key for row in rows for key in row["keys"]}
            self._met += len(keys)
            documents = documents_in((file for row in rows for file in _files_of(row["source"], row["file"])), columns)
            self._store((d for d in documents if isinstance(d, Document) and key_of(d.place) in keys), columns)
        if left := reports.outdated(database, self._extractor) if outdated else []:
            self._workspace.progress.note(
                f"{sum(len(row['keys']) for row in left)} report(s) keep the findings of an older model or "
                f"catalogue, as their files cannot be read now; the first is {left[0]['source']}."
            )


def _files_of(source: str, digest: str) -> Iterator[Path]:
    """A stored path may have had a person's name masked in it; its digest tells which file it was."""
    # 王某某 was Han characters, and J. S. was words.
    pattern = re.sub(r"某+|(?<=\b[A-Z])\.", "*", glob.escape(source))
    yield from (Path(file) for file in glob.iglob(pattern) if key_of(file) == digest)  # noqa: PTH207


def _fingerprint(document: Document) -> str:
    return hashlib.sha256(repr(document).encode()).hexdigest()[:20]
