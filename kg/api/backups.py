"""Backing the graph up, and restoring it."""

from pathlib import Path

from kg.api.capability import Capability
from kg.api.results import Record
from kg.domain.errors import InputError


class Backups(Capability):
    def backup(self, file: str | Path) -> Record:
        """Write everything to a new file: reports, reviews, verdicts and assessments."""
        from kg.graph.backup import write_backup

        target = Path(file).expanduser()
        if target.exists():
            raise InputError(f"{target} exists; name a new file")
        part = target.with_name(f"{target.name}.part")
        try:
            part.touch(0o600)
            counts = self._workspace.prepared_database().writing(lambda transaction: write_backup(transaction, part))
            part.replace(target)
        finally:
            part.unlink(missing_ok=True)
        return counts

    def restore(self, file: str | Path, *, replace: bool = False) -> Record:
        """Load a backup. A graph that holds anything is kept unless `replace` is set."""
        from kg.graph.backup import restore_backup
        from kg.graph.setup import create_indexes

        database = self._workspace.connection
        create_indexes(database)
        return restore_backup(database, Path(file).expanduser(), replace, self._workspace.progress)
