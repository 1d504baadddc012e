"""Office files are zip archives, and a small one can unpack into more than memory holds."""

import re
import zipfile
from pathlib import Path

from kg.domain.errors import InputError

MAX_UNPACKED_BYTES = {".docx": 30 * 2**20, ".xlsx": 300 * 2**20}
MAX_PICTURE_BYTES = 400 * 2**20
MAX_CELLS = 10_000_000


def check_unpacked_size(path: Path) -> None:
    """Judged by the archive's directory and each sheet's first bytes, so it is quick."""
    limit = MAX_UNPACKED_BYTES[path.suffix.lower()]
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
        markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
        if markup > limit or sum(part.file_size for part in parts) > limit + MAX_PICTURE_BYTES:
            raise InputError(f"its contents unpack to over {limit >> 20} MB; split it")
        for sheet in (part for part in parts if part.filename.startswith("xl/worksheets/")):
            with archive.open(sheet) as start:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', start.read(4000))
            if corner and _column_number(corner[1]) * int(corner[2]) > MAX_CELLS:
                cell = (corner[1] + corner[2]).decode()
                raise InputError(f"a sheet reaches cell {cell}; delete its unused rows and columns, or split it")


def _column_number(letters: bytes) -> int:
    return int(sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))))
