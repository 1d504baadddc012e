"""The day of the accident, among all the dates in a report."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from kg.domain.numbers import number
from kg.extract.windows import sentence_spans

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"\b(?P<month>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t?ember|t|ober)?\b\.?"
_DAY = r"(?<![\d:#])(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_SMALL = r"\d{1,2}|[一二三四五六七八九十]{1,3}"
_FORMS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:(?P<year>\d{{4}}|[〇零一二三四五六七八九]{{4}})年)?(?P<month>{_SMALL})月(?P<day>{_SMALL})[日号]",
        r"(?<![\d.-])(?P<year>(?:19|20)\d\d)(?P<mark>[-/.])(?P<month>\d{1,2})(?P=mark)(?P<day>\d{1,2})(?![\d-])",
        rf"{_MONTH},? ?{_DAY}[,. ]+(?P<year>\d{{4}})\b",
        rf"{_DAY}[- ](?:of )?{_MONTH}[-, ]+(?P<year>\d{{4}})\b",
        r"(?<![\d/])(?P<one>\d{1,2})[/.](?P<other>\d{1,2})[/.](?P<year>(?:19|20)\d\d)\b",
    )
)
# Chinese accidents are named for their day: “1·23”.
_NAMED_DAY = re.compile(r"[“\"「](\d{1,2})[·•.．・‧∙-](\d{1,2})[”\"」]")
_TIME = re.compile(r"(?i)\d[时点:：]|[上下中]午|凌晨|[ap]\.? ?m\b")
_EVENT = re.compile(
    r"(?i)发生|造成|死亡|坠|倒塌|坍塌|倾覆|\b(?:accident|incident|employees?|workers?|killed|fell|collapsed|struck|crane)\b"
)
_OTHER_DAY_BEFORE = re.compile(
    r"(?i)(?:发布|印发|更新|成立|出生|截至|截止|有效期|出厂|报告日期|开工|竣工)\D{0,5}$"
    r"|\b(?:died|dead|death|away|expired|hired|born|published|issued|updated|released|discharged|until|since|"
    r"report date|date of report|inspected|manufactured)\b[^.,;]{0,40},? ?$"
)
_OTHER_DAY_AFTER = re.compile(
    r"(?i)[^，,。]{0,8}[，,]?[^，,。]{0,14}(?:接到?[^，,。]*(?:举报|函)|成立|签订|批准|批复|出生|取得|颁发)"
)
_DATE_FIELD = re.compile(r"(?i)(?:事故|事发|发生)(?:时间|日期)\W*$|(?:date of (?:the )?\w+dent|\w+dent date)\W*$")
_SEARCHED = 12_000
_OPENING = 600


def accident_date(text: str, title: str = "") -> date | None:
    """The best-supported date. None if every date is plainly of something else, or could be read two ways."""
    named = _NAMED_DAY.search(f"{title}\n{text[:_SEARCHED]}")
    named_day = (int(named[1]), int(named[2])) if named else None
    candidates: list[tuple[int, int, date]] = []
    previous: date | None = None
    for start, end, _ in sentence_spans(text, 0, _SEARCHED):
        sentence = text[start:end]
        for match, day in _dates(sentence, previous):
            previous = day
            before, after = sentence[: match.start()], sentence[match.end() :]
            score = 2 * bool(_EVENT.search(sentence)) + 2 * (start < _OPENING and len(before + after) > 8)
            score += bool(_TIME.search(before[-30:] + after[:20])) + 4 * bool(_DATE_FIELD.search(before))
            score += 6 * ((day.month, day.day) == named_day)
            score -= 5 * bool(_OTHER_DAY_BEFORE.search(before) or _OTHER_DAY_AFTER.match(after))
            # Reports open with the accident, and come to the rescue and the inquiry afterwards.
            score += 2 * (score >= 2 and start < _OPENING and not candidates)
            if score >= 2:
                candidates.append((-score, start + match.start(), day))
    return min(candidates)[2] if candidates else None


def _dates(sentence: str, previous: date | None) -> Iterator[tuple[re.Match[str], date]]:
    for match in sorted((m for form in _FORMS for m in form.finditer(sentence)), key=lambda m: m.start()):
        with suppress(ValueError):
            previous = _date(match.groupdict(), previous)
            yield match, previous


def _date(parts: dict[str, str], previous: date | None) -> date:
    if "one" in parts:
        month, day = sorted((int(parts["one"]), int(parts["other"])))
        if month != day <= 12:
            raise ValueError("day first or month first")
    else:
        name = parts["month"].lower()
        month, day = (
            _MONTHS.index(name) + 1 if name in _MONTHS else int(number(name)),
            int(number(parts["day"])),
        )
    if parts["year"]:
        return date(int("".join(str(number(digit)) for digit in parts["year"])), month, day)
    if previous is None:
        raise ValueError("no year")
    # A day without its year lies within half a year of the date before it.
    return min((date(previous.year + n, month, day) for n in (0, -1, 1)), key=lambda near: abs(near - previous))
