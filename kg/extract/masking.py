"""Taking personal details out of a text before it is stored."""

import re
from collections.abc import Iterator, Sequence

from kg.domain.edits import Edit, EditedText
from kg.domain.language import HAN, SURNAMES, simplified
from kg.domain.provinces import places_in
from kg.domain.records import Language
from kg.extract.names import Name

_REMOVED = {"zh": "[已删除]", "en": "[removed]"}
_CLAUSE = r"[^，,。；;：:（）()\n]"
_IDENTIFIERS = re.compile(
    r"(?<![0-9A-Za-z.])(?:"
    r"\d{6} ?[\d*]{8} ?[\d*]{3}[\dXx×*]|\d{15}|\d{3,10}[*×]{4,}[\dXx]{0,6}"  # resident ID, whole or starred
    r"|\d{3}-\d{2}-\d{4}"  # social security
    r"|(?:\+?86[- ]?)?1[3-9]\d[- ]?\d{4}[- ]?\d{4}|0\d{2,3}[-—]\d{7,8}"
    r"|(?:\+?1[-. ])?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}|\+\d{1,3}(?:[- ]\d{2,6}){2,4}|07\d{3} ?\d{6}"
    r"|[A-Za-z0-9._-]{1,64}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
    r")(?![0-9A-Za-z])"
    # An operator's certificate number is a letter and the resident ID.
    r"|(?<=[A-Z])\d{17}[\dXx](?![0-9A-Za-z])"
)
# The first group is what goes.
_LABELLED = re.compile(
    r"(?:身份证(?:号码?|件号码?)?|护照号码?|(?:联系)?电话(?:号码)?|手机号?码?)[为是:：]*([\dA-Za-z*×-]{7,})"
    rf"|(?:家庭住址|家庭地址|住址|户籍(?:所在地|地址|地)?|籍贯|家住|现住|暂住|租住|居住[在于地]|(?<=[，,])住(?!建|房|宅|院|宿|所|手))"
    rf"[为是在于:：]*({_CLAUSE}{{3,}})"
    r"|(?i:\b(?:home address(?: was| is)?:?|(?:lived|lives|living|resided|resides|residing) at)) "
    r"(\d[^.;,\n]*(?:, [A-Z][\w ]*)*)"
)
# That a worker was unfit is a finding, and stays; what the illness was goes.
_PRIVATE_CHINESE = re.compile(
    "(?<!相关)(?<!隐瞒)病史|既往|患有(?!不适|妨碍|职业禁忌)|曾患|身患|长期服[用药]|就诊|门诊|术前|高血压|糖尿病|冠心病|心脏.{0,2}病"
    "|心律|癫痫|抑郁|精神病|精神分裂|乙肝|艾滋|癌症|症状|头[痛晕]|已婚|未婚|离异|离婚|丧偶|育有|赡养|抚养|补贴家用|[男女]朋友"
    "|家[庭中](?:情况|成员|经济|矛盾|关系|困难)|夫妻(?:关系|感情)|感情(?:问题|不和|纠纷)"
)
_PRIVATE_ENGLISH = re.compile(
    r"(?i)\b(?:medical history|history of (?:\w+ ){0,2}?(?:heart|cardi|seizure|asthma|drug|alcohol|substance|stroke"
    r"|high blood|mental|back|medical|health)|pre-?existing (?:\w+ ){0,2}?(?:condition|disease)|diabet|epilep"
    r"|hypertensi|schizophren|bipolar|HIV\b|survived by|divorced|(?:was|is) married|married with|father of|mother of)"
)
_PERSONAL_RECORD = re.compile(r"[，,（(、:：][男女]性?[，,、][^。\n]*")
_HOME = re.compile(
    rf"(?<=[，,])[^，,。；）)]*?[省市县区州]{_CLAUSE}*?(?:[村组号室社]|(?<![责表法工理伙包管制定])人)(?=[，,。；）)]|$)"
)
_BIRTH = re.compile(r"\d{4}年\d{1,2}月(?:\d{1,2}日)?出?生|(?:出生于|生于|出生日期[:：]?)[\d年月日./-]{6,}")
_BEFORE_SEX = re.compile(rf"(?:^|(?<=[^{HAN}]))([{HAN}]{{2,3}})(?=[，,（(、:：][男女]性?[，,、）)])", re.MULTILINE)
_NO_NAME = re.compile("性别|姓名|[死伤]者|工人|其中|[工员机理长]$")
_PSEUDONYM = re.compile(r"(?i)employee|worker|victim|operator|foreman|#|\d")
_SAME_STORY = 100
_TITLES = {"mr", "mrs", "ms", "dr", "miss", "jr", "sr"}


class Masker:
    """Masks the people of one report wherever they appear: in its text, title, file name or a firm's name."""

    def __init__(self, text: str, names: Sequence[Name], language: Language, elsewhere: Sequence[Name] = ()) -> None:
        self._removed = _REMOVED[language]
        self._spots: list[Edit] = []
        everywhere = {name for name in _BEFORE_SEX.findall(text) if not _NO_NAME.search(name)}
        everywhere |= {name.text for name in elsewhere if _is_person(name) and name.chance > 0.8}
        found: dict[str, list[Name]] = {}
        for name in names:
            if _is_person(name):
                found.setdefault(name.text, []).append(name)
        for words, mentions in found.items():
            # A common word taken once for a name must not be masked all through the text.
            share = sum(name.chance for name in mentions) / text.count(words)
            shaped = words[0] in SURNAMES and len(words) <= 3 and not _starts_a_place(text, mentions[0])
            if share >= 0.15 or max(name.chance for name in mentions) > (0.35 if shaped else 0.95):
                everywhere |= {words, *_name_words(words)}
            else:
                self._spots += [Edit(name.start, name.end, masked_name(words)) for name in mentions]
        longest_first = sorted(everywhere, key=lambda words: (-len(words), words))
        patterns = [rf"(?<![A-Za-z]){re.escape(w)}(?![a-z])" if w.isascii() else re.escape(w) for w in longest_first]
        self._people = re.compile("|".join(patterns) or "(?!)")
        self.edited = EditedText(text, [*self._edits(text), *self._spots])

    def mask(self, words: str) -> str:
        return EditedText(words, self._edits(words)).text

    def mask_names(self, words: str) -> str:
        """For a path or an id, where a long number is no one's identity."""
        matches = self._people.finditer(simplified(words))
        return EditedText(words, (Edit(*match.span(), masked_name(match[0])) for match in matches)).text

    def _edits(self, text: str) -> Iterator[Edit]:
        for start, end in _details(text):
            yield Edit(start, end, self._removed)
        for match in self._people.finditer(text):
            yield Edit(*match.span(), masked_name(match[0]))


def masked_name(name: str) -> str:
    """王某某 for a Chinese name, initials for another."""
    if re.match(f"[{HAN}]", name):
        return name[0] + "某" * min(len(name) - 1, 2)
    return " ".join(f"{word[0]}." for word in name.split() if word.strip(".").casefold() not in _TITLES)


def _is_person(name: Name) -> bool:
    return name.kind == "person" and not _PSEUDONYM.search(name.text) and not name.text.islower()


def _starts_a_place(text: str, name: Name) -> bool:
    return any(start == 0 for start, _, _ in places_in(text[name.start : name.start + 6]))


def _name_words(name: str) -> list[str]:
    """John Smith comes back as Smith."""
    return [word for word in re.findall(r"[A-Z][A-Za-z'’-]{2,}", name) if word.casefold() not in _TITLES]


def _details(text: str) -> Iterator[tuple[int, int]]:
    yield from (match.span() for pattern in (_IDENTIFIERS, _BIRTH) for match in pattern.finditer(text))
    yield from (match.span(match.lastindex or 0) for match in _LABELLED.finditer(text))
    for record in _PERSONAL_RECORD.finditer(text):
        yield from (home.span() for home in _HOME.finditer(text, record.start(), record.end()))
    yield from _private_passages(text, _PRIVATE_CHINESE, r"[^，,。；;\n]+")
    yield from _private_passages(text, _PRIVATE_ENGLISH, r"[^\s.;][^.;\n]*")


def _private_passages(text: str, private: re.Pattern[str], clause: str) -> list[tuple[int, int]]:
    """The clauses on health or family, with what stands between two that are close: it is the same story."""
    passages: list[tuple[int, int]] = []
    for match in re.finditer(clause, text) if private.search(text) else ():
        if private.search(match[0]):
            between = text[passages[-1][1] : match.start()] if passages else "\n"
            joins = len(between) <= _SAME_STORY and "\n" not in between
            passages.append((passages.pop()[0] if joins else match.start(), match.end()))
    return passages
