"""Fetching Neo4j, GDS and Browser. They are GPL-3.0, so they are downloaded and never shipped."""

import hashlib
import logging
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from kg.domain.errors import ServerError
from kg.domain.progress import Progress

SUMS = Path(__file__).with_name("jars.sha256")


class Jars:
    """One release's files in the cache, which all homes share."""

    def __init__(self, cache: Path, mirror: str | None, sums: Path = SUMS) -> None:
        listing = sums.read_text("utf-8").split()
        self._sums = dict(zip(listing[1::2], listing[::2], strict=True))
        self._mirror = mirror
        self.folder = cache / f"neo4j-{hashlib.sha256(' '.join(listing).encode()).hexdigest()[:12]}"
        self.plugins, self.lib, self.web = (self.folder / name for name in ("plugins", "lib", "web"))

    def fetch(self, progress: Progress) -> None:
        """Download each jar that is missing or does not match its sum."""
        missing = [jar for jar in self._sums if not self._is_whole(jar)]
        if not missing:
            return
        import pooch
        from jgo.constants import MAVEN_CENTRAL_URL

        pooch.get_logger().setLevel(logging.ERROR)
        repository = (self._mirror or MAVEN_CENTRAL_URL).rstrip("/")

        def download(jar: str) -> None:
            file = self._file(jar)
            store = pooch.create(file.parent, "", registry={file.name: self._sums[jar]}, retry_if_failed=2)
            store.urls[file.name] = f"{repository}/{jar}"
            store.fetch(file.name)

        for folder in (self.plugins, self.lib, self.web):
            folder.mkdir(parents=True, exist_ok=True)
        pool = ThreadPoolExecutor(8)
        try:
            for done, _ in enumerate(pool.map(download, missing), 1):
                progress.step("Downloading Neo4j", done, len(missing))
        except (OSError, ValueError) as error:
            cause = "a file does not match its SHA-256 sum" if "SHA256" in str(error) else str(error)
            raise ServerError(
                f"Neo4j could not be downloaded: {cause}. Run the command again to resume, or set "
                "KG_MAVEN_MIRROR to the address of a Maven Central mirror"
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)

    def unpack_browser(self) -> None:
        """The server serves the `browser` folder on its class path; the guide and the style go beside it."""
        from kg.queries.guide import browser_files

        done = self.web / "unpacked"
        if not done.exists():
            with zipfile.ZipFile(next(self.web.glob("*.jar"))) as jar:
                jar.extractall(self.web, [name for name in jar.namelist() if name.startswith("browser/")])
            done.touch()
        for name, text in browser_files().items():
            (self.web / "browser" / name).write_text(text, "utf-8")

    def _file(self, jar: str) -> Path:
        folder = {"gds": self.plugins, "client": self.web}.get(jar.removeprefix("org/neo4j/").split("/")[0])
        return (folder or self.lib) / PurePosixPath(jar).name

    def _is_whole(self, jar: str) -> bool:
        file = self._file(jar)
        return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == self._sums[jar]
