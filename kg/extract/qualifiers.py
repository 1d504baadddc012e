"""What a sentence adds to a finding: the clause that was broken, and the investigator's doubt."""

import re

_STANDARD = re.compile(r"(?<![A-Za-z])(JGJ|GB|TSG|JG|JB|DB\d\d)(/T)? ?(Q?\d{1,5}(?:\.\d+)?)(?: ?[-—–] ?(\d{4}))?")
_CLAUSE = re.compile(r"(?<![\d.])\d{1,2}(?:\.\d{1,2}){1,3}(?![\d.]|[米吨万倍%a-zA-Z])")
_FOREIGN = re.compile(r"\b(?:29 CFR )?19(?:10|26)\.\d+(?:\(\w{1,4}\))*|\b(?:ASME|ANSI) B30\.\d+|\bBS 7121(?:-\d+)*")
_BREACH = re.compile(r"(?i)违反|不符合|未按|不满足|violat|contrary|breach|requir|compl[iy]|cited")
_HEDGE = re.compile(
    r"(?i)可能性(?:较|最|很|极)?[大高]|不(?:能)?排除|极?有?可能|推[测断定]|疑似|初步(?:判断|分析|认定)|估计"
    r"|\b(?:(?:most )?(?:likely|probabl[ey])|possibl[ey]|apparently|evidently|presumably|reportedly|suspected"
    r"|(?:may|might|could) have|appear(?:s|ed)|believed|thought)\b"
)


def broken_clauses(sentence: str) -> tuple[str, ...]:
    """Such as "JGJ 196-2010 5.0.4". A standard that the sentence only refers to is left out."""
    if not _BREACH.search(sentence):
        return ()
    clauses = _FOREIGN.findall(sentence)
    for standard in _STANDARD.finditer(sentence):
        series, advisory, serial, year = standard.groups("")
        name = f"{series}{advisory} {serial}{year and '-'}{year}"
        # The numbers that follow are this standard's until another document is named.
        following = re.split(r"《|[，,。；]|JGJ|GB", sentence[standard.end() :].lstrip("）)》，,"))[0]
        clauses += [f"{name} {clause}" for clause in _CLAUSE.findall(following)] or [name]
    return tuple(dict.fromkeys(clauses))


def hedge_in(sentence: str) -> str | None:
    found = _HEDGE.search(sentence)
    return found[0] if found else None
