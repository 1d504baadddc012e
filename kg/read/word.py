"""Word documents: paragraphs and tables, in order."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any


def word_pages(path: Path) -> list[str]:
    import docx

    return ["\n\n".join(_paragraphs(docx.Document(str(path))))]


def _paragraphs(container: Any) -> Iterator[str]:
    for block in container.iter_inner_content():
        if not hasattr(block, "rows"):
            yield block.text
            continue
        for row in block.rows:
            # A merged cell is returned once for each column that it spans.
            cells = dict.fromkeys("\n".join(_paragraphs(cell)) for cell in row.cells)
            yield " | ".join(cells)
