"""Raw pages become one clean text, a paragraph a line."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from kg.domain.language import HAN, simplified
from kg.domain.outline import numbering

_WIDE = f"{HAN}，。；：、（）《》“”！？"
_FULL_WIDTH_ALPHANUMERICS = [*range(0xFF10, 0xFF1A), *range(0xFF21, 0xFF3B), *range(0xFF41, 0xFF5B)]
# PDFs often hold radicals and ligatures in place of the characters that they look like.
_LOOK_ALIKES = [*range(0x2F00, 0x2FD6), *range(0xF900, 0xFB07)]
_CHARACTERS: dict[int, str | int | None] = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in _FULL_WIDTH_ALPHANUMERICS + _LOOK_ALIKES},
    # Unicode gives these radicals no compatibility form.
    **str.maketrans(
        "⻅⻆⻉⻋⻓⻔⻙⻚⻛⻜⻝⻢⻥⻦⻧⻨⻩⻬⻮⻰⻳⺠⻄⻘⻣⻤⻁",
        "见角贝车长门韦页风飞食马鱼鸟卤麦黄齐齿龙龟民西青骨鬼虎",
    ),
    # Text copied from PDFs set in one common font has this for 置.
    ord("臵"): "置",
    **dict.fromkeys([*range(0x09), *range(0x0E, 0x1C), 0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF, 0xFFFE]),
}
_PAGE_NUMBER = re.compile(
    r"[-—–－]* ?\d{1,3} ?[-—–－]*|\d{1,3} ?/ ?\d{1,3}|第\d+页[ ,，/]*(?:共\d+页)?|共\d+页[ ,，/]*第\d+页"
    r"|page \d+(?: of \d+)?",
    re.IGNORECASE,
)
_CONTENTS_ENTRY = re.compile(r"(?:[.·] ?){5}[-( ]*\d+[-) ]*$|……[-( ]*\d+[-) ]*$")
_CONTENTS_HEADING = re.compile("目录|(?:table of )?contents", re.IGNORECASE)
# Headers and footers are among this many lines at either end of a page.
_MARGIN_LINES = 2
_ENDS_SENTENCE = re.compile(r"[。！？；：!?:.;][”’\")）]?$")
_ENDS_TITLE = re.compile("(?:报告|通报|快报)$")
_ENDS_SHORT_FORM = re.compile(r"\b(?:[A-Z]|[ap]\.m|Mr|Mrs|Ms|Dr|No|St)\.$")
_STARTS_FIELD = re.compile(r"[A-Z][A-Za-z ]{2,24}: ")
# No page is narrower than the first or, in plain text, wider than the second. In columns.
_NARROWEST_PAGE, _WIDEST_PAGE = 30, 76


def normalise(pages: Sequence[str]) -> tuple[str, tuple[int, ...]]:
    """The text without hard wraps, page numbers or stray spaces, and the offset at which each page starts."""
    bodies = _without_running_lines([list(_lines(page)) for page in pages])
    lines = [(number, line, gap) for number, body in enumerate(bodies) for line, gap in body]
    del lines[_contents([line for _, line, _ in lines])]
    page_width = _page_width([line for _, line, _ in lines])
    title_lines = _title_lines([line for _, line, _ in lines[:4]])
    pieces: list[str] = []
    starts: list[int] = []
    length, previous = 0, ""
    for number, line, gap in lines:
        joint = _joint(previous, line, gap, page_width) if len(pieces) // 2 >= title_lines else ""
        starts += [length + len(joint)] * (number + 1 - len(starts))
        pieces += [joint, line]
        length, previous = length + len(joint) + len(line), line
    return "".join(pieces), tuple(starts)


def clean_line(raw: str) -> str:
    words = simplified(raw.translate(_CHARACTERS)).split()
    return re.sub(rf"(?<=[{_WIDE}]) | (?=[{_WIDE}])", "", " ".join(words))


def _lines(page: str) -> Iterator[tuple[str, bool]]:
    """Each line that holds text, and whether a blank line stands before it."""
    gap = False
    for raw in page.splitlines():
        line = clean_line(raw)
        if line and not (_PAGE_NUMBER.fullmatch(line) or _CONTENTS_ENTRY.search(line)):
            yield line, gap
            gap = False
        else:
            gap = True


def _without_running_lines(pages: list[list[tuple[str, bool]]]) -> list[list[tuple[str, bool]]]:
    """Without the headers and footers: lines at the edges of most pages that differ in their numbers alone."""

    def edges(page: list[tuple[str, bool]]) -> dict[str, int]:
        places = [*range(len(page))[-_MARGIN_LINES:], *reversed(range(len(page))[:_MARGIN_LINES])]
        return {re.sub(r"\d+", "", page[at][0]): at for at in places if not page[at][0].endswith("。")}

    seen = Counter(words for page in pages for words in edges(page))
    running = {words for words, count in seen.items() if count >= max(2, len(pages) / 2)}
    bodies = []
    for number, page in enumerate(pages):
        # A header often repeats the title, and then the title stays.
        titles = [] if number else [at for at, (line, _) in enumerate(page) if _ENDS_TITLE.search(line)]
        dropped = {at for words, at in edges(page).items() if words in running and [at] != titles}
        bodies.append([line for at, line in enumerate(page) if at not in dropped])
    return bodies


def _contents(lines: list[str]) -> slice:
    """The table of contents: from its heading, the lines that stand again further on as headings."""
    start = next((at for at, line in enumerate(lines) if _CONTENTS_HEADING.fullmatch(line)), None)
    if start is None:
        return slice(0)
    entries = [line.rstrip("0123456789-() ") for line in lines]
    last = {entry: at for at, entry in enumerate(entries)}
    end = start + 1
    while end < len(lines) and last[entries[end]] > end and entries[end] not in entries[start:end]:
        end += 1
    return slice(start, end)


def _title_lines(opening: list[str]) -> int:
    """A Chinese title is set large and centred, so it breaks short of the page's width."""
    for count in range(1, len(opening) + 1):
        if re.fullmatch(r"[^，。：；]{,80}(?:报告|通报|快报)", "".join(opening[:count])):
            return count
    return 1


def _width(line: str) -> int:
    return len(line) + len(re.findall(f"[{_WIDE}]", line))


def _page_width(lines: list[str]) -> int:
    """In a wrapped text most lines break off in mid-sentence, at the width of the page."""
    broken = sorted(_width(line) for line in lines[:-1] if not _ENDS_SENTENCE.search(line))
    if len(broken) < max(0.4 * len(lines), 2):
        return _WIDEST_PAGE
    return min(max(broken[len(broken) * 2 // 3], _NARROWEST_PAGE), _WIDEST_PAGE)


def _joint(previous: str, line: str, gap: bool, page_width: int) -> str:
    """What stands between two lines: a newline, or what the wrap took away."""
    if numbering(line)[0] is not None or _ENDS_TITLE.search(previous):
        return "\n"
    unfinished = not _ENDS_SENTENCE.search(previous)
    if re.search(f"[{_WIDE}]", previous[-8:] + line[:8]):
        heading = numbering(previous)[0] in (1, 2)
        full = _width(previous) >= (0.92 if heading else 0.7) * page_width
        return "" if unfinished and (full or previous[-1] in "，、") else "\n"
    full = _width(previous) + len(line.split()[0]) >= 0.8 * page_width and not _STARTS_FIELD.match(line)
    runs_on = unfinished or _ENDS_SHORT_FORM.search(previous)
    if line[0].islower() or (runs_on and full and not gap):
        return "" if re.search(r"\w-$", previous) else " "
    return "\n"
