"""A report's workers, project and crane model, from all the places that name them."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from kg.domain.records import OUTCOMES, WORKER_ROLES, Facts, Worker
from kg.extract.names import Name

_ALREADY_MASKED = re.compile(r".[某*X×]+$")
_SURE = 0.6
_WHOLE_NAME_VOTES = 70


def find_workers(names: Sequence[Name], facts: Facts) -> list[Worker]:
    """The people at the scene, by their names before masking. No more are killed or hurt than the report counts."""
    people: dict[tuple[str, int], list[Name]] = {}
    for name in names:
        if name.kind == "person" and name.chance >= 0.5:
            roles = name.shares("worker_role")
            # 王某某 may be several people; only their trades tell them apart.
            if not _ALREADY_MASKED.match(name.text):
                people.setdefault((name.text.casefold().replace(" ", ""), 0), []).append(name)
            elif roles.max() >= _SURE:
                people.setdefault((name.text, int(roles.argmax())), []).append(name)
    present = []
    for (words, _), mentions in people.items():
        roles = _pooled(mentions, "worker_role")
        fragment = any(
            words != other and words in other and "#" not in words and len(people[other, role]) >= len(mentions)
            for other, role in people
        )
        if roles[0] < 0.5 and not fragment:
            present.append((mentions[0].text, WORKER_ROLES[roles[1:].argmax()], _pooled(mentions, "outcome")))
    outcomes: dict[int, str] = {}
    for outcome, count in (("killed", facts.deaths), ("injured", facts.injuries)):
        column = OUTCOMES.index(outcome)
        likely = [(-shares[column], n) for n, (_, _, shares) in enumerate(present) if shares.argmax() == column]
        outcomes |= {number: outcome for _, number in sorted(likely)[:count]}
    return [
        Worker(name, role, outcomes.get(number, "unhurt" if shares[-1] >= _SURE else "unknown"))
        for number, (name, role, shares) in enumerate(present)
    ]


def _pooled(mentions: list[Name], tag: str) -> "np.typing.NDArray[np.float32]":
    """Most mentions say nothing of a trade or an outcome, so the surest count most."""
    votes: np.typing.NDArray[np.float32] = np.sum([name.shares(tag) ** 3 for name in mentions], axis=0)
    return votes / float(votes.sum())


def best_name(names: Sequence[Name], kind: str) -> str | None:
    """The spelling that the model finds most often and most surely. The report's first counts double."""
    votes: Counter[str] = Counter()
    for name in names:
        if name.kind == kind and len(name.text) > 3:
            votes[name.text] += round(100 * name.chance**2 * (1 if votes else 2))
    best = max(votes, key=lambda words: votes[words] * min(len(words), 10), default=None)
    # A long name is often found in pieces, and once whole.
    whole = (words for words in votes if best and best in words and words.endswith((best, "项目", "工程")))
    return max((words for words in whole if votes[words] >= _WHOLE_NAME_VOTES), key=len, default=best)
