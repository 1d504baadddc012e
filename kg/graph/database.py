"""A connection to Neo4j whose errors name their remedy."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions
from neo4j.graph import Node, Path, Relationship

from kg.domain.errors import QueryError, ServerError

Result = TypeVar("Result")
Row = dict[str, Any]
Transaction = neo4j.ManagedTransaction
OLDEST_SERVER = (5, 26)

# The driver logs each retry, and Python prints unhandled warnings.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = "neo4j"

    @property
    def shown(self) -> str:
        """The address without any password that was written into it."""
        return re.sub("[^/]*@", "", self.uri)


def check_version(agent: str, address: Address) -> None:
    """`agent` is what a server calls itself, such as Neo4j/5.26.1."""
    version = tuple(int(number) for number in re.findall(r"\d+", agent.partition("/")[2])[:2])
    if version < OLDEST_SERVER:
        needed = ".".join(map(str, OLDEST_SERVER))
        raise ServerError(f"{address.shown} is {agent}, which is too old: {needed} or later is needed")


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        with self._explained():
            try:
                uri = address.uri if urlsplit(address.uri).netloc else f"bolt://{address.uri}"
                # Browser's http address is an easy one to give by mistake.
                if not uri.startswith(("bolt", "neo4j")):
                    raise ValueError(uri)
                self._driver = neo4j.GraphDatabase.driver(
                    uri,
                    auth=(address.username, address.password) if address.password else None,
                    connection_timeout=10,
                    max_transaction_retry_time=15,
                    telemetry_disabled=True,
                    notifications_min_severity="OFF",
                )
            except (exceptions.ConfigurationError, ValueError):
                raise ServerError(f"NEO4J_URI is {address.shown!r}; write it as bolt://host:7687") from None
            try:
                self.agent = self._driver.get_server_info().agent
                check_version(self.agent, address)
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._driver.close()

    def gds_version(self) -> str | None:
        if not self.read("SHOW FUNCTIONS YIELD name WHERE name = 'gds.version' RETURN name"):
            return None
        return str(self.read("RETURN gds.version() AS version")[0]["version"])

    def read(self, query: str, /, **parameters: object) -> list[Row]:
        return self.reading(lambda transaction: transaction.run(query, parameters).data())

    def write(self, query: str, /, **parameters: object) -> None:
        self.writing(lambda transaction: transaction.run(query, parameters).consume())

    def reading(self, work: Callable[[Transaction], Result]) -> Result:
        with self._explained(), self._driver.session(database=self.address.database) as session:
            return session.execute_read(work)

    def writing(self, work: Callable[[Transaction], Result]) -> Result:
        """All of `work` or none of it. After a passing fault it is run again."""
        with self._explained(), self._driver.session(database=self.address.database) as session:
            return session.execute_write(work)

    def run_users_query(self, query: str, parameters: Mapping[str, object], write: bool) -> list[Row]:
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        with (
            self._explained(),
            self._driver.session(database=self.address.database, default_access_mode=mode) as session,
        ):
            try:
                return [_plain(dict(record)) for record in session.run(query, dict(parameters))]
            except exceptions.ClientError as error:
                if "AccessMode" in str(error.code) or "read access mode" in str(error.message).lower():
                    raise QueryError("this query writes; if you mean it to, add --write") from None
                raise QueryError(str(error.message)) from None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        place = f"Neo4j at {self.address.shown}"
        try:
            yield
        except exceptions.AuthError:
            raise ServerError(f"{place} refused the login; check NEO4J_USERNAME and NEO4J_PASSWORD") from None
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            cause = str(error).splitlines()[0]
            raise ServerError(f"{place} is unreachable; check that it runs, and NEO4J_URI ({cause})") from None
        except exceptions.Neo4jError as error:
            hint = "; check NEO4J_DATABASE" if "DatabaseNotFound" in str(error.code) else ""
            raise ServerError(f"{place} answered: {error.message}{hint}") from None
        except exceptions.DriverError as error:
            raise ServerError(f"{place} cannot be used: {error}") from None


def _plain(value: Any) -> Any:
    """A value as JSON can hold it. The driver's own conversion drops labels and a relationship's properties."""
    if isinstance(value, Node):
        return {"_labels": sorted(value.labels), **_plain(dict(value))}
    if isinstance(value, Relationship):
        return {"_type": value.type, **_plain(dict(value))}
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return _plain([value.start_node, *(item for step in steps for item in step)])
    if hasattr(value, "iso_format"):
        return value.iso_format()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple | bytes | bytearray) else value
