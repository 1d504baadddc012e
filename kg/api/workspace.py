"""The settings, and the costly things that they lead to, each made when it is first needed."""

import hashlib
import json
import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from kg.domain.catalogue import Catalogue
from kg.domain.errors import InputError
from kg.domain.progress import Progress
from kg.extract.phrases import PhraseMatcher

if TYPE_CHECKING:
    from kg.extract.extractor import Extractor
    from kg.graph.database import Database
    from kg.graph.server.local import LocalServer

_PACKAGE = Path(__file__).parents[1]
SHIPPED_MODEL = _PACKAGE / "extract" / "weights"
_CATALOGUE_FILES = ("catalogue.csv", "catalogue.tsv", "catalogue.xlsx", "catalogue.xls")


class Workspace:
    def __init__(self, home: str | Path | None, model: str | Path | None, progress: Progress | None) -> None:
        self.home = _folder(home, "KG_HOME", platformdirs.user_data_path("crane-kg", appauthor=False))
        self.model_folder = _folder(model, "KG_MODEL", SHIPPED_MODEL)
        self.progress = progress or Progress()
        self._environment = dict(os.environ)
        self.external_uri = self._environment.get("NEO4J_URI") or None

    @cached_property
    def catalogue(self) -> Catalogue:
        files = [self.home / name for name in _CATALOGUE_FILES if (self.home / name).exists()]
        if len(files) > 1:
            raise InputError(f"both {files[0]} and {files[1].name} exist; keep one catalogue")
        if not files:
            return Catalogue.shipped()
        from kg.read.catalogue import read_catalogue

        return read_catalogue(files[0])

    @cached_property
    def extractor(self) -> "Extractor":
        from kg.extract.extractor import Extractor

        return Extractor(self.model_folder, self.catalogue)

    @cached_property
    def extractor_fingerprint(self) -> str:
        """It changes with anything that could change a report: the model, the catalogue or the code."""
        from kg.extract.model import model_files

        risks = [(r.code, r.parent, r.part, r.risk_class, r.wordings) for r in self.catalogue.values()]
        digest = hashlib.sha256(json.dumps(risks).encode())
        code = sorted(file for folder in ("extract", "domain") for file in (_PACKAGE / folder).rglob("*.py"))
        for file in (*model_files(self.model_folder), *code):
            digest.update(file.read_bytes())
        return digest.hexdigest()[:16]

    @cached_property
    def phrases(self) -> PhraseMatcher:
        return PhraseMatcher(self.catalogue, lambda: self.extractor)

    @cached_property
    def server(self) -> "LocalServer":
        from kg.graph.server.local import LocalServer

        cache = _folder(None, "KG_CACHE", platformdirs.user_cache_path("crane-kg", appauthor=False))
        return LocalServer(self.home, cache, self._environment.get("KG_MAVEN_MIRROR"))

    @cached_property
    def connection(self) -> "Database":
        from kg.graph.database import Address, Database

        if not self.external_uri:
            return Database(self.server.address(self.server.start(self.progress)))
        setting = self._environment.get
        login = setting("NEO4J_USERNAME") or "neo4j", setting("NEO4J_PASSWORD", "")
        return Database(Address(self.external_uri, *login, setting("NEO4J_DATABASE") or None))

    @cached_property
    def database(self) -> "Database":
        """The connection, once its graph is known to be whole and of a format that this release reads."""
        from kg.graph.setup import stored_catalogue

        stored_catalogue(self.connection)
        return self.connection

    def prepared_database(self) -> "Database":
        """The database, with its indexes and today's catalogue: ready to be written to."""
        from kg.graph.setup import set_up

        set_up(self.database, self.catalogue)
        return self.database

    def close(self) -> None:
        self.__dict__.pop("database", None)
        if connection := self.__dict__.pop("connection", None):
            connection.close()


def _folder(given: str | Path | None, variable: str, default: Path) -> Path:
    return Path(given or os.environ.get(variable) or default).expanduser().resolve()
