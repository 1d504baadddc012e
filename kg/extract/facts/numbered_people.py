"""English summaries often number people, and tell each one's fate: Employees #1 through #3 were hospitalized."""

import re

from kg.extract.facts.casualties import Casualties
from kg.extract.windows import sentence_spans

_NUMBER = r"(?:#|No\.) ?\d{1,3}"
_PEOPLE = re.compile(
    rf"(?i)\b(?:employee|worker)s?,? ?{_NUMBER}(?:(?:[,.]? (?:and|&|through|thru|to)|,| ?-) ?(?:employee )?{_NUMBER})*"
)
_PRONOUN = re.compile(r"(?i)(?:he|she|they|both|all|the (?:\w+ )?employees?)\b")
_KILLED = re.compile(
    r"(?i)\b(?:killed|die[ds]|dead|death|fatal(?:ly)?|electrocuted|drowned|asphyxiated|expired|passed away|succumbed)\b"
)
_HURT = re.compile(
    r"(?i)\b(?:injur(?:ed|y|ies)|hospitali[sz]|sustain|suffer|treat(?:ed|ment)|fractur|burn(?:ed|s)|admitted|amputat)"
)
_UNHURT = re.compile(r"(?i)\b(?:not|no|without|never)\b[\w ]{0,20}(?:injur|hurt|harm)|un(?:injured|hurt|harmed)")
_DONE_TO = re.compile(
    r"(?i)\b(?:(killing|killed|electrocut(?:ing|ed)|death of)|injur(?:ing|ed)|burn(?:ing|ed)) (?:both )?$"
)


def numbered_casualties(text: str) -> Casualties | None:
    """None unless at least two numbered people came to harm."""
    dead: set[int] = set()
    hurt: set[int] = set()
    subject: set[int] = set()
    for start, end, _ in sentence_spans(text):
        sentence = text[start:end]
        mentions = list(_PEOPLE.finditer(sentence))
        # What is said of someone runs up to the next person named.
        cuts = [*(mention.start() for mention in mentions), len(sentence)]
        opening = subject if _PRONOUN.match(sentence) else set()
        told: list[tuple[set[int], str, re.Match[str] | None]] = [(opening, sentence[: cuts[0]], None)]
        for mention, cut in zip(mentions, cuts[1:], strict=True):
            subject = _numbers(mention[0])
            told.append((subject, sentence[mention.end() : cut], _DONE_TO.search(sentence, 0, mention.start())))
        for people, said, done in told:
            # "Killed Employee #2" is not said of whoever was named before.
            said = _DONE_TO.sub("", said)
            if _KILLED.search(said) or (done and done[1]):
                dead |= people
            elif done or (_HURT.search(said) and not _UNHURT.search(said)):
                hurt |= people
    return Casualties(len(dead), len(hurt - dead)) if len(dead | hurt) > 1 else None


def _numbers(listed: str) -> set[int]:
    numbers = {int(number) for number in re.findall(r"\d+", listed)}
    for first, last in re.findall(r"(?i)(\d+) ?(?:through|thru|to|-) ?\D*(\d+)", listed):
        numbers |= set(range(int(first), int(last)))
    return numbers
