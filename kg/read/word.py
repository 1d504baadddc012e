"""Word documents: paragraphs and tables, in order."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kg.domain.errors import InputError
from kg.read.archives import check_unpacked_size
from kg.read.word_numbering import Numbering

_CONVERT_SECONDS = 120
# Its installers for Windows and macOS leave it off the PATH.
_LIBREOFFICE = (
    "soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
)


def word_pages(path: Path) -> list[str]:
    import docx

    check_unpacked_size(path)
    document = docx.Document(str(path))
    return ["\n\n".join(_paragraphs(document, Numbering(document)))]


def old_word_pages(path: Path) -> list[str]:
    """doc, wps, rtf and odt, through LibreOffice."""
    remedy = "open it in Word or WPS and choose Save As, Word Document (.docx)"
    program = next(filter(None, map(shutil.which, _LIBREOFFICE)), None)
    if not program:
        raise InputError(f"reading {path.suffix} needs LibreOffice; install it, or {remedy}")
    with tempfile.TemporaryDirectory() as scratch:
        # A profile of its own lets it run while the user has LibreOffice open.
        profile = f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}"
        source = Path(shutil.copyfile(path, Path(scratch, f"report{path.suffix}")))
        command = [program, profile, "--headless", "--convert-to", "docx", "--outdir", scratch, str(source)]
        subprocess.run(command, capture_output=True, timeout=_CONVERT_SECONDS, check=False)
        if not source.with_suffix(".docx").exists():
            raise InputError(f"LibreOffice cannot read it; {remedy}")
        return word_pages(source.with_suffix(".docx"))


def _paragraphs(container: Any, numbering: Numbering) -> Iterator[str]:
    for block in container.iter_inner_content():
        if not hasattr(block, "rows"):
            # `block.text` leaves out tracked insertions and content controls.
            yield numbering.label(block) + "".join(run.text for run in block._p.xpath(".//w:r[not(ancestor::w:r)]"))
            continue
        for row in block.rows:
            # A merged cell is returned once for each column that it spans.
            cells = {cell._tc: cell for cell in row.cells}.values()
            yield " | ".join("\n".join(_paragraphs(cell, numbering)) for cell in cells)
