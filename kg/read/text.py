"""Plain text, Markdown and saved web pages."""

import re
import warnings
from pathlib import Path

from charset_normalizer import from_bytes

from kg.domain.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp1252"]


def decoded(path: Path) -> str:
    match = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=0.5).best()
    if match is None:
        raise InputError("it is not text in UTF-8, UTF-16, GB18030 or Windows-1252; save it as UTF-8")
    return str(match).removeprefix("\ufeff")


def plain_pages(path: Path) -> list[str]:
    return decoded(path).split("\f")


def markdown_pages(path: Path) -> list[str]:
    text = re.sub(r"(?m)^#+ +(.*?)[ #\r]*$", r"\n\1\n", decoded(path))
    text = re.sub(r"!?\[([^]\n]*)\]\([^)\n]*\)", r"\1", text)
    # A single star is left alone: it masks a name, as in 王*文.
    return [re.sub(r"(?m)^> ?|^[-|:=* ]{3,}\r?$|\*\*(?=[^\s*])([^\n*]+)\*\*", r"\1", text)]


def web_pages(path: Path) -> list[str]:
    # It warns of a proxy library that only its downloader uses.
    with warnings.catch_warnings(action="ignore"):
        import trafilatura

    text = trafilatura.extract(decoded(path), favor_recall=True, include_comments=False) or ""
    return [text.replace("\n", "\n\n")]
