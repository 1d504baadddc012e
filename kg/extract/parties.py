"""The organisations of a report: one for all the ways in which it is named."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from kg.domain.records import PARTY_ROLES, Organization
from kg.extract.names import Name
from kg.extract.party_names import GENERIC_NAMES, completed, full_form, has_ending, is_full_name, without_strays

_GENERIC_ENGLISH = re.compile(r"(?i)(?:the )?(?:general |sub|main |principal )?(?:contractor|employer|company)")
_SHORT_FORM = re.compile(r"[（(,，](?:以下|下文|下)[均统]?简?称为?[:：]?[“\"]?([^”\"）)，,]{2,20})")
_GENERIC = "|".join(GENERIC_NAMES)
_ROLE_BEFORE = re.compile(rf"({_GENERIC})(?:情况|名称)?[为是系:：。—\n（(]{{0,2}}$")
_ROLE_AFTER = re.compile(rf"(?:[（(]|，?(?:作为|系|是|为)[^，。]{{0,10}}?)({_GENERIC})")
_SURE_OF_ROLE = 0.5


class Parties:
    """`organizations` are the firms named, and the authorities and unnamed parties that are faulted."""

    def __init__(self, text: str, names: Sequence[Name], faulted: Sequence[Name]) -> None:
        found = [name for name in dict.fromkeys((*names, *faulted)) if name.kind == "organization"]
        spelt = {name: completed(name.text, text[name.end : name.end + 16]) for name in found}
        counts = {words: text.count(words) for words in set(spelt.values())}
        self._spelt = {name: without_strays(words, counts) for name, words in spelt.items()}
        mentions: dict[str, list[Name]] = {}
        for name, words in self._spelt.items():
            mentions.setdefault(words, []).append(name)
        declared = {
            short[1]: self._spelt[name] for name in reversed(found) if (short := _SHORT_FORM.match(text, name.end))
        }
        self._full: dict[str, str] = {}
        groups: dict[str, list[Name]] = {}
        # Longest first, so that a short form finds its full name in place.
        for words in sorted(set(mentions) - set(GENERIC_NAMES), key=lambda words: (-len(words), words)):
            full = self._full.get(declared.get(words, "")) or full_form(words, groups)
            if has_ending(full):
                self._full[words] = full
                groups.setdefault(full, []).extend(mentions[words])
        roles = {full: _role(group, text) for full, group in groups.items()}
        for words in sorted(set(mentions) & set(GENERIC_NAMES)):
            named = [full for full in groups if roles[full] == GENERIC_NAMES[words]]
            self._full[words] = named[0] if len(named) == 1 else words
            roles.setdefault(self._full[words], GENERIC_NAMES[words])
        at_fault = {self.name_of(name) for name in faulted}
        self.organizations = tuple(
            Organization(full, role, is_full_name(full))
            for full, role in sorted(roles.items())
            if full in at_fault or (full in groups and role != "authority" and _is_firm(full, groups[full]))
        )

    def name_of(self, name: Name) -> str | None:
        """None for a scrap that names nobody."""
        return self._full.get(self._spelt[name])


def _role(names: list[Name], text: str) -> str:
    """What the report calls it, as in 监理单位：某公司; failing that, what the model reads, if it is sure enough."""
    stated = Counter(
        GENERIC_NAMES[called[1]]
        for name in names
        if (
            called := _ROLE_BEFORE.search(text, max(name.start - 14, 0), name.start)
            or _ROLE_AFTER.match(text, name.end)
        )
    )
    if stated:
        return stated.most_common(1)[0][0]
    votes = np.sum([name.shares("party_role") ** 3 for name in names], axis=0)
    return PARTY_ROLES[int(votes.argmax())] if votes.max() >= _SURE_OF_ROLE * votes.sum() else "other"


def _is_firm(name: str, mentions: list[Name]) -> bool:
    sure = max(mention.chance for mention in mentions) > 0.8
    return sure and len(name) > 3 and not _GENERIC_ENGLISH.fullmatch(name)
