"""Paths become documents. What cannot be read becomes a failure, and the rest goes on."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from kg.domain.errors import InputError
from kg.domain.records import Document, Failure
from kg.read.normalise import normalise
from kg.read.pdf import pdf_pages
from kg.read.rows import Columns, row_documents
from kg.read.table import TABLE_SUFFIXES
from kg.read.text import markdown_pages, plain_pages, web_pages
from kg.read.word import old_word_pages, word_pages

MAX_FILE_BYTES = 200 * 2**20
MAX_REPORT_CHARACTERS = 2_000_000
_PAGE_READERS = {
    ".txt": plain_pages,
    ".md": markdown_pages,
    ".html": web_pages,
    ".htm": web_pages,
    ".pdf": pdf_pages,
    ".docx": word_pages,
    **dict.fromkeys((".doc", ".wps", ".rtf", ".odt"), old_word_pages),
}
# These probably hold reports, so passing over them in silence would lose some.
_CONVERT_TO = {
    **dict.fromkeys((".ods", ".et", ".xlsm"), "xlsx"),
    **dict.fromkeys((".mht", ".mhtml"), "html"),
    ".ofd": "pdf",
}
_READABLE = (*_PAGE_READERS, *TABLE_SUFFIXES)
_LONGEST_TITLE = 120


@dataclass
class FoundFiles:
    files: list[Path] = field(default_factory=list)
    # Files in a folder that are of no kind that holds reports, such as photographs.
    skipped: list[Path] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


def find_files(paths: Iterable[str | Path]) -> FoundFiles:
    """The files named, and those in the folders named. Hidden files and Office's lock files are left out."""
    found = FoundFiles()

    def unlisted(error: OSError) -> None:
        found.failures.append(Failure(error.filename, f"the folder cannot be listed: {error.strerror}"))

    for path in (Path(path).expanduser().resolve() for path in paths):
        if not path.is_dir():
            found.files.append(path)
            continue
        before = len(found.files)
        for folder, folders, names in os.walk(path, onerror=unlisted):
            folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
            for file in (Path(folder, name) for name in sorted(names) if not name.startswith((".", "~$"))):
                wanted = file.suffix.lower() in (*_READABLE, *_CONVERT_TO)
                (found.files if wanted else found.skipped).append(file.resolve())
        if len(found.files) == before:
            found.failures.append(Failure(str(path), f"the folder holds no {', '.join(_READABLE)} file"))
    found.files = list(dict.fromkeys(found.files))
    return found


def source_name(path: Path) -> str:
    """A path as text that can be stored: bytes that are not UTF-8, as old archives leave them, are escaped."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")


def read_raw(path: Path, columns: Columns) -> Iterator[Document | Failure]:
    """A file's documents before normalisation, with a form feed between pages."""
    source, suffix = source_name(path), path.suffix.lower()
    try:
        if not path.is_file():
            raise InputError("there is no such file; check the path")
        if suffix not in _READABLE:
            remedy = _CONVERT_TO.get(suffix, f"one of {', '.join(_READABLE)}")
            raise InputError(f"this kind of file is not read; save it as {remedy}")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"it is over {MAX_FILE_BYTES >> 20} MB; split it")
        if suffix in TABLE_SUFFIXES:
            yield from row_documents(path, source, columns)
        else:
            yield Document(source, Path(source).stem, "\f".join(_PAGE_READERS[suffix](path)))
    except InputError as error:
        yield Failure(source, str(error))
    except OSError as error:
        yield Failure(source, f"it cannot be opened: {error.strerror or error}")
    except Exception as error:  # Each parser has errors of its own for a damaged file.
        yield Failure(source, f"it is damaged, locked or not a {suffix} file ({error}); save it again")


def normalised(raw: Document) -> Document:
    text, page_starts = normalise(raw.text.split("\f"))
    title = " ".join(normalise([raw.title])[0].split())
    first_line, more, _ = text.partition("\n")
    if not title and more and len(first_line) <= _LONGEST_TITLE and not re.search("[。.:：，]$", first_line):
        title = first_line
    paged = len(page_starts) > 1 or raw.source.lower().endswith(".pdf")
    return replace(raw, text=text, title=title, page_starts=page_starts if paged else ())


def read_documents(path: Path, columns: Columns) -> Iterator[Document | Failure]:
    for raw in read_raw(path, columns):
        if isinstance(raw, Failure):
            yield raw
        elif len(raw.text) > MAX_REPORT_CHARACTERS:
            yield Failure(raw.place, f"it is over {MAX_REPORT_CHARACTERS:,} characters; save one report a file")
        else:
            document = normalised(raw)
            yield document if document.text else Failure(raw.place, "it holds no text")
