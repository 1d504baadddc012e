"""A PDF's pages: their text layer, or for a scan what OCR reads."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from kg.domain.errors import InputError

MAX_PAGES = 2000
# A scan often carries a little real text: a stamp, a watermark or a page number.
_TEXT_OF_A_SCAN = 60
_SHARE_OF_A_SCAN = 0.5
_SCAN_PIXELS = 1800


def pdf_pages(path: Path) -> list[str]:
    import pypdfium2

    with pypdfium2.PdfDocument(path) as pdf:
        if len(pdf) > MAX_PAGES:
            raise InputError(f"it has over {MAX_PAGES:,} pages; split it")
        pages, scans = [], []
        for number, page in enumerate(pdf):
            # PDFium marks a hyphen that only breaks a word across lines.
            pages.append(page.get_textpage().get_text_range().replace("\ufffe", ""))
            if len("".join(pages[-1].split())) < _TEXT_OF_A_SCAN and _is_picture(page, pages[-1]):
                scans.append(number)
        if scans and not find_spec("rapidocr"):
            numbers = ", ".join(str(number + 1) for number in scans[:10])
            raise InputError(f'page {numbers} is a scan; to read it, run pip install ".[ocr]" in the checkout')
        for number in scans:
            pages[number] = max(pages[number], _recognised(pdf[number]), key=len)
    return pages


def _is_picture(page: Any, text: str) -> bool:
    """Whether images cover most of the page. Scanners may cut one into strips."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    boxes = [image.get_bounds() for image in page.get_objects(filter=[FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    blank = bool(boxes) and len(text.strip()) < 10
    return blank or bool(covered >= _SHARE_OF_A_SCAN * page.get_width() * page.get_height())


def _recognised(page: Any) -> str:
    result = _ocr()(page.render(scale=_SCAN_PIXELS / max(page.get_size())).to_numpy())
    text, line_bottom = "", 0.0
    for box, words in zip(result.boxes if result.txts else (), result.txts or (), strict=True):
        top, bottom = box[:, 1].min(), box[:, 1].max()
        text += (" " if (top + bottom) / 2 < line_bottom else "\n") + words
        line_bottom = bottom
    return text


@cache
def _ocr() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error"})
