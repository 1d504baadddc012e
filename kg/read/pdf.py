"""The text layer of a PDF."""

from pathlib import Path

from kg.domain.errors import InputError

_FEWEST_CHARACTERS = 10


def pdf_pages(path: Path) -> list[str]:
    import pypdfium2

    pages, scans = [], []
    with pypdfium2.PdfDocument(path) as pdf:
        for number, page in enumerate(pdf, 1):
            # PDFium marks a hyphen that only breaks a word across lines.
            pages.append(page.get_textpage().get_text_range().replace("\ufffe", ""))
            pictures = page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
            if len(pages[-1].strip()) < _FEWEST_CHARACTERS and any(True for _ in pictures):
                scans.append(str(number))
    if scans:
        raise InputError(f"page {', '.join(scans)} is a picture with no text; run OCR on the file first")
    return pages
