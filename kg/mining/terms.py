"""The terms of a report's causes. A negative expression is one term: 未系安全带 is not 安全带."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from kg.domain.passages import cause_spans
from kg.domain.provinces import places_in
from kg.domain.records import Report
from kg.mining.tokens import Token, tokens_of

_CITED_OR_MASKED = re.compile(
    r"《[^《》\n]{0,80}》|第[\d一二三四五六七八九十百零.]+[条款项章号]|\w某+|\[(?:已删除|removed)\]"
)
_FIRM = re.compile("(?:公司|集团|局|所|站|中心|院|厂|政府)$")
_MEANINGFUL = ("term", "setting", "word")
# How many tokens may stand between a Chinese verb and its object.
_REACH = 4

# A phrase, and the tokens that it uses up.
Phrase = tuple[Token, Sequence[Token]]


def terms_of(report: Report) -> list[Token]:
    """In order, with offsets into the report's text."""
    return [
        term._replace(start=term.start + start, end=term.end + start)
        for start, end in cause_spans(report)
        for term in terms_in(_blanked(report, start, end), report.language)
    ]


def terms_in(text: str, language: str) -> list[Token]:
    tokens = [token for token in tokens_of(text, language) if token.kind != "filler"]
    phrases, used = [], set[Token]()
    for phrase, parts in (_chinese_phrases if language == "zh" else _english_phrases)(tokens):
        if used.isdisjoint(parts):
            phrases.append(phrase)
            used.update(parts)
    single = [token for token in tokens if token.kind in _MEANINGFUL and token not in used]
    return sorted([*phrases, *single], key=lambda term: term.start)


def _blanked(report: Report, start: int, end: int) -> str:
    """The passage with zeros over names, places, citations, and whatever was ruled out or only recommended."""
    text = report.text[start:end]
    names = [each.name for each in report.organizations if each.shared or _FIRM.search(each.name)]
    names += [report.project.name] if report.project and report.project.shared else []
    spans = [found.span() for found in _CITED_OR_MASKED.finditer(text)]
    spans += [found.span() for name in names for found in re.finditer(re.escape(name), text)]
    spans += [place[:2] for place in places_in(text)]
    spans += [(m.start - start, m.end - start) for m in report.mentions if m.status in ("ruled_out", "recommended")]
    letters = list(text)
    for first, last in spans:
        for at in range(max(first, 0), min(last, len(text))):
            letters[at] = "0"
    return "".join(letters)


def _joined(parts: Sequence[Token], joint: str = "") -> Phrase:
    key, form = joint.join(part.key for part in parts), joint.join(part.form for part in parts)
    return Token(key, form, "negative", min(part.start for part in parts), max(part.end for part in parts)), parts


def _chinese_phrases(tokens: Sequence[Token]) -> Iterator[Phrase]:
    for at, token in enumerate(tokens):
        if token.kind == "shortfall":
            # 责任制落实不到位: a bare verb needs the thing that it was done to.
            size = 2 if at > 1 and tokens[at - 1].kind == "verb" and tokens[at - 2].kind in _MEANINGFUL else 1
            if at and tokens[at - 1].kind in (*_MEANINGFUL, "verb"):
                yield _joined(tokens[at - size : at + 1])
        elif token.kind == "negator":
            scope = takewhile(lambda each: each.kind not in ("break", "negator", "shortfall"), tokens[at + 1 : at + 30])
            if denied := _denied(list(scope)):
                # 没有佩戴 is 未佩戴, but 没有资质 is not 未资质.
                same = token.key == "没有" and denied[0].kind == "verb"
                yield _joined([token._replace(key="未", form="未") if same else token, *denied])


def _denied(scope: list[Token]) -> list[Token]:
    """What follows a Chinese negator: a verb and its object, or one word."""
    if scope and scope[0].key in ("对", "向", "将", "为", "与", "在", "给"):
        # 未对工人进行培训: the verb comes after those whom it concerns.
        verbs = [at for at, token in enumerate(scope) if token.kind == "verb"]
        light = [at for at in verbs if scope[at].key == "进行"]
        scope = scope[(light or verbs)[0] :] if verbs else []
    # 未取得高处作业操作证: the setting only qualifies the object.
    scope = [token for token in scope if token.kind != "setting"]
    if not scope or scope[0].kind == "stop":
        return []
    head, following = scope[0], scope[1 : 1 + _REACH]
    if head.kind == "term":
        return [head]
    objects = [token for token in following if token.kind == "term"]
    objects += [token for token in following[:1] if token.kind == "word"]
    return [head, *objects[:1]] if objects or head.kind == "word" else []


def _english_phrases(tokens: Sequence[Token]) -> Iterator[Phrase]:
    for at, token in enumerate(tokens):
        if token.kind not in ("negator", "shortfall"):
            continue
        run = list(takewhile(lambda each: each.kind in (*_MEANINGFUL, "verb"), tokens[at + 1 : at + 3]))
        if run:
            # "not wearing hard hat" and "no ground guard", but "not secured" whatever follows.
            yield _joined([token, *(run if run[-1].kind == "term" or run[0].kind == "verb" else run[:1])], " ")
        elif token.kind == "shortfall" and at and tokens[at - 1].kind in _MEANINGFUL:
            yield _joined([token, tokens[at - 1]], " ")
