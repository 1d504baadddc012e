"""A document is cut into the windows of tokens that the transformer reads."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from tokenizers import Tokenizer

from kg.domain.outline import numbering
from kg.domain.records import Section

MAX_TOKENS = 384
SEGMENTS = 16
# Whole paragraphs share a window up to this size: attention costs more per token in a long one.
_SHARED_TOKENS = 200
_LEAD_TOKENS = 32
_LONGEST_LEAD_LINE = 60
_SENTENCE_END = re.compile(
    r"[。！？；]+[”’）]*|;(?=[^\x00-\x7f])"
    r"|(?<!\b[A-Za-z])(?<!\b(?:Mr|Ms|Dr|No|St|Co|NO))(?<!\b(?:Inc|Mrs|Ltd|INC))(?<!^\d)[.!?][\"”)]?(?= [A-Z\"“])"
)
# The title's tokens have no place in the text.
OUTSIDE = (-1, -1)


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    paragraph: int
    ids: tuple[int, ...]
    offsets: tuple[tuple[int, int], ...]

    def cut(self, first: int, last: int) -> "Sentence":
        offsets = self.offsets[first:last]
        return replace(self, start=offsets[0][0], end=offsets[-1][1], ids=self.ids[first:last], offsets=offsets)


@dataclass(frozen=True)
class Window:
    """Sentences read together. The first `lead` only give context: their findings belong to another window."""

    section: str
    sentences: tuple[Sentence, ...]
    lead: int = 0

    @property
    def ids(self) -> list[int]:
        return [token for sentence in self.sentences for token in sentence.ids]

    @property
    def offsets(self) -> list[tuple[int, int]]:
        return [offset for sentence in self.sentences for offset in sentence.offsets]

    @property
    def sentence_numbers(self) -> list[int]:
        return [number for number, sentence in enumerate(self.sentences) for _ in sentence.ids]

    @property
    def lead_tokens(self) -> int:
        return _size(self.sentences[: self.lead])


def sentence_spans(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int, int]]:
    """Each sentence's start and end, and the start of its paragraph."""
    for line in re.compile(".+").finditer(text, start, len(text) if end is None else end):
        cuts = [0, *(found.end() for found in _SENTENCE_END.finditer(line[0])), len(line[0])]
        for first, last in pairwise(cuts):
            if piece := line[0][first:last].lstrip():
                yield line.start() + last - len(piece), line.start() + last, line.start()


def cut_windows(
    tokenizer: Tokenizer, text: str, sections: Sequence[Section], title: str = ""
) -> tuple[list[Window], Window]:
    """Windows that cover the whole text once, and the digest: one window from which the facts are judged."""
    heading = [
        replace(sentence, start=-1, end=-1, offsets=(OUTSIDE,) * len(sentence.ids))
        for sentence in _take(_sentences(tokenizer, title, 0, len(title)), _LEAD_TOKENS)
        if not text.startswith(title)
    ]
    parts = [(section.kind, _sentences(tokenizer, text, section.start, section.end)) for section in sections]
    windows = [
        window
        for kind, sentences in parts
        for window in _pack(text, kind, sentences, heading if kind == "narrative" else [])
    ]
    return windows, windows[0] if len(windows) == 1 else _digest(text, parts, heading)


def _sentences(tokenizer: Tokenizer, text: str, start: int, end: int) -> list[Sentence]:
    sentences = []
    for first, last, paragraph in sentence_spans(text, start, end):
        words = text[first:last]
        # Old records are in capitals, which the vocabulary would spell out letter by letter.
        if words.isupper() and words.isascii():
            words = words.capitalize()
        encoding = tokenizer.encode(words, add_special_tokens=False)
        offsets = tuple((first + a + (words[a:b].startswith(" ")), first + b) for a, b in encoding.offsets)
        whole = Sentence(first, last, paragraph, tuple(encoding.ids), offsets)
        room = MAX_TOKENS - 2 * _LEAD_TOKENS
        sentences += [whole.cut(at, at + room) for at in range(0, len(offsets), room)]
    return sentences


def _size(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.ids) for sentence in sentences)


def _take(sentences: Sequence[Sentence], tokens: int) -> list[Sentence]:
    taken: list[Sentence] = []
    for sentence in sentences:
        if (room := tokens - _size(taken)) <= 0:
            break
        taken.append(sentence.cut(0, room))
    return taken


def _pack(text: str, kind: str, sentences: list[Sentence], heading: list[Sentence]) -> Iterator[Window]:
    """Fill windows. Each is led by the heading and the paragraph opening above it, which name who is faulted."""
    lead: list[Sentence] = []
    body: list[Sentence] = []
    above: list[tuple[int, list[Sentence]]] = []
    for _, group in groupby(sentences, lambda sentence: sentence.paragraph):
        paragraph = list(group)
        words = text[paragraph[0].start : paragraph[-1].end]
        level = numbering(words)[0]
        above = [item for item in above if level is None or item[0] < level]
        if body and _size(body) + _size(paragraph) > _SHARED_TOKENS and _size(body) > _LEAD_TOKENS:
            yield Window(kind, (*lead, *body), len(lead))
            body = []
        for number, sentence in enumerate(paragraph):
            if body and _size([*lead, *body, sentence]) > MAX_TOKENS:
                yield Window(kind, (*lead, *body), len(lead))
                body = []
            if not body:
                opening = _take(paragraph[: min(number, 1)], _LEAD_TOKENS)
                lead = (above[-1][1] if above else heading) + opening
            body.append(sentence)
        if level is not None and (kind != "narrative" or len(words) <= _LONGEST_LEAD_LINE):
            above.append((level, _take(paragraph[:1], _LEAD_TOKENS)))
    if body:
        yield Window(kind, (*lead, *body), len(lead))


def _digest(text: str, parts: list[tuple[str, list[Sentence]]], heading: list[Sentence]) -> Window:
    """The opening, the story and the direct cause; of a plain narrative, its two ends."""

    def of(*kinds: str) -> list[Sentence]:
        return [sentence for kind, sentences in parts if kind in kinds for sentence in sentences]

    room = MAX_TOKENS - _size(heading)
    if story := of("narrative"):
        ending: list[Sentence] = []
        while len(story) > 1 and _size([story[-1], *ending]) <= room // 2:
            ending.insert(0, story.pop())
        chosen = _take(story, room - _size(ending)) + ending
    else:
        course = of("course")
        openers = [n for n, s in enumerate(course) if re.search("经过.{0,2}$", text[s.start : s.end])]
        cause = _take(of("direct") or of("causes"), room // 3)
        opening = _take(of("summary"), room // 4)
        chosen = opening + _take(course[max(openers, default=0) :], room - _size(opening + cause)) + cause
    return Window("narrative", (*heading, *(chosen or _take(parts[0][1], room))), len(heading))
