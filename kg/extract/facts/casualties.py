"""Deaths and injuries, where a report counts them."""

import re
from collections import Counter
from typing import NamedTuple

from kg.domain.numbers import ENGLISH_NUMBERS, number
from kg.extract.windows import sentence_spans

_NUMBER = r"\d{1,3}|[一二两三四五六七八九十]{1,3}"
_COUNT = rf"(?<![\d.第])({_NUMBER})"
# A character that neither ends the clause nor starts another count.
_GAP = rf"(?:(?!(?:{_NUMBER})[人名])[^，,。；、])"
_HARM = {
    "死亡": "deaths",
    "遇难": "deaths",
    "身亡": "deaths",
    "死": "deaths",
    "重伤": "serious",
    "轻伤": "slight",
}
_CHINESE = re.compile(
    # Those hurt who then died are deaths.
    rf"{_COUNT}[人名]{_GAP}{{0,26}}?(?:伤[，,]?{_GAP}{{0,16}}?(?:抢救|救治|医治)无效{_GAP}{{0,14}}?)(死亡)"
    rf"|{_COUNT}[人名]{_GAP}{{0,26}}?(?:[，,]后?[经送]{_GAP}{{0,16}}?无效后?)?(死亡|遇难|身亡|(?<!起)重伤|轻微?伤|受伤(?!者)|[烧摔砸灼]伤)"
    rf"|{_COUNT}(死|重伤|轻伤|伤)"
)
_HARM_FIRST = re.compile(rf"(死亡|重伤|轻伤|受伤)(?:人数|人员)?[为:：]?{_COUNT}[人名]")
_DEATH = re.compile("死亡|身亡|遇难|坠亡|不治|致死|无生命体征")
_INJURY = re.compile("[受重轻擦烧砸摔]伤(?![者害]|人员)")
_NO_HARM = re.compile("(?:无(?!效)|没有|未)[^，,。、]{0,6}(?:死亡|受伤)")
_OF_WHICH = re.compile(r"其中|(?<=受伤)[（(]")
_RESULT = re.compile("造成|导致|致使|致")
_NOT_THIS_ACCIDENT = re.compile(r"[人名]以[上下]|全[国省市年]|同比|近年")
_NOBODY_HURT = re.compile("(?:无|未造成|没有造成|未发生|没有)人员伤亡")
_WORD = "|".join(word for word in ENGLISH_NUMBERS if word != "no")
_ENGLISH = re.compile(
    rf"(?i)(?<![#\d.])(?<!# )(?<!no )\b(\d{{1,3}}|{_WORD}) (?:(?:other )?(?:people|persons|workers|employees|men) )?"
    r"(?:were |are )?(?:(killed|died|dead|deaths|fatalities)|(seriously )?(?:injured|hurt|hospitali[sz]ed))\b"
    rf"|\b(?:(kill(?:ed|ing|s))|(seriously )?injur(?:ed|ing|es)) (\d{{1,3}}|{_WORD})\b(?! (?:of|fingers?|toes?|ribs?))"
)


# A headline may put the manner between the count and the harm: Two employees are struck by a beam and injured.
_HEADLINE = re.compile(
    rf"(?i)^(\d{{1,3}}|{_WORD}) (?:\w+ ){{0,2}}?(?:employees|workers)\b"
    rf"(?!.*\b(?:{_WORD}|\d+|others?|another|coworker)\b)"
    r".*?\b(?:(kill|die|electrocut|drown|asphyxiat)|injur|burn|hospitali|sustain|suffer)"
)
_NOBODY = re.compile(
    r"(?i)\b(?:no ?one|nobody|no (?:employees|workers)) (?:was|were|is|are) (?:injured|hurt)|\bno injuries"
)


class Casualties(NamedTuple):
    deaths: int | None = None
    injuries: int | None = None
    serious: int | None = None


def chinese_casualties(text: str) -> Casualties:
    """The first tally, such as 造成2人死亡、1人重伤. A harm of which its sentence does not speak did not occur."""
    tallies = []
    for start, end, _ in sentence_spans(text):
        sentence = text[start:end]
        if _NOT_THIS_ACCIDENT.search(sentence):
            continue
        # A sentence may tell the story and then count it.
        results = [sentence[result.end() :] for result in reversed([*_RESULT.finditer(sentence)])]
        for words in (*results, sentence):
            if tally := _tally(words):
                rank = _sure(tally) + (words is not sentence)
                if rank == 3:
                    return tally
                tallies.append((rank, tally))
                break
        else:
            if _NOBODY_HURT.search(sentence):
                tallies.append((2, Casualties(0, 0, 0)))
    return max(tallies, key=lambda ranked: ranked[0], default=(0, Casualties()))[1]


def _sure(tally: Casualties) -> int:
    return (tally.deaths is not None) + (tally.injuries is not None)


def _tally(words: str) -> Casualties | None:
    pairs = [(count, harm) for harm, count in _HARM_FIRST.findall(words)]
    counted_first = _CHINESE.search(words)
    harm_first = _HARM_FIRST.search(words)
    # In 1人死亡2人受伤, 死亡2人 is an accident of spelling.
    if counted_first and not (harm_first and harm_first.start() < counted_first.start()):
        halves = (*_OF_WHICH.split(words, maxsplit=1), "")[:2]
        whole, part = (_counts([tuple(filter(None, m)) for m in _CHINESE.findall(half)]) for half in halves)
        # 9人被埋，其中3人死亡、6人受伤（2人重伤）.
        if not whole and halves[1]:
            return _tally(halves[1])
    else:
        whole, part = _counts(pairs), Counter()
    if not whole and not part:
        return None
    hurt = [counts["serious"] + counts["slight"] + counts["hurt"] for counts in (whole, part)]
    # 3人受伤，其中1人抢救无效死亡.
    died_later = part["deaths"] if not whole["deaths"] else 0
    injuries = max(hurt[0] - died_later, hurt[1])
    serious = whole["serious"] or part["serious"] or (None if whole["hurt"] + part["hurt"] and injuries else 0)
    deaths = whole["deaths"] or part["deaths"]
    # In 张某死亡，另有2人受伤 the dead are named, not counted; and whoever was hurt may be the one who died.
    uncounted = _NO_HARM.sub("", _HARM_FIRST.sub("", _CHINESE.sub("", words)))
    if not deaths and _DEATH.search(uncounted):
        return Casualties(injuries=injuries if _DEATH.search(words, 0, words.find("伤")) else None)
    if not injuries and _INJURY.search(uncounted):
        return Casualties(deaths)
    return Casualties(deaths, injuries, serious)


def _counts(pairs: list[tuple[str, ...]] | list[tuple[str, str]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for count, harm in pairs:
        counts[_HARM.get(harm.replace("微", ""), "hurt")] += int(number(count))
    return counts


def english_casualties(text: str) -> Casualties:
    """The largest count stated of each harm. English tells most accidents person by person, without one."""
    counts: dict[str, int] = {}
    if headline := _HEADLINE.match(text.partition("\n")[0][:120]):
        counts["deaths" if headline[2] else "injuries"] = int(number(headline[1]))
    elif _NOBODY.search(text.partition("\n")[0]):
        counts["injuries"] = 0
    for count, died, serious, killing, seriously, object_count in _ENGLISH.findall(text):
        harms = ["deaths"] if died or killing else ["injuries", "serious"] if serious or seriously else ["injuries"]
        for harm in harms:
            counts[harm] = max(counts.get(harm, 0), int(number(count or object_count)))
    return Casualties(**counts)
