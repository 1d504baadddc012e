"""A user's decisions on findings. They are tied to the sentence, so they outlast a new model or a new ingest."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

from kg.domain.records import AFFIRMED, Mention, Report

# Findings under this confidence are listed for review.
DOUBTFUL = 0.7


@dataclass(frozen=True)
class Review:
    """`found` is the finding as it was when the user saw it; `quote` is a digest of its sentence."""

    report: str
    quote: str
    found: Mention
    decision: str
    code: str | None

    def start_of_quote(self, text: str) -> int | None:
        """Where the sentence now stands; None if the report no longer has it."""
        length, old = self.found.quote_end - self.found.quote_start, self.found.quote_start
        if _digest(text[old : old + length]) == self.quote:
            return old
        moved = (at for at in range(len(text) - length + 1) if _digest(text[at : at + length]) == self.quote)
        return min(moved, key=lambda at: abs(at - old), default=None)


def finding_id(report: Report, mention: Mention) -> str:
    """What a user types to name a finding. Recoding does not change it."""
    return _digest(
        f"{report.key} {mention.start} {mention.end} {mention.found_as if mention.review else mention.code}"
    )[:10]


def review_of(report: Report, mention: Mention, decision: str, code: str | None) -> Review:
    quote = _digest(report.text[mention.quote_start : mention.quote_end])
    found = replace(mention, party=None, hedge=None, review=None, found_as=None)
    found = replace(found, code=mention.found_as if mention.review else mention.code)
    return Review(report.key, quote, found, decision, code or found.code)


def place_review(report: Report, review: Review) -> Mention | None:
    """The reviewed finding at its present offsets."""
    start, found = review.start_of_quote(report.text), review.found
    if start is None:
        return None
    shift = start - found.quote_start
    return replace(
        found,
        start=found.start + shift,
        end=found.end + shift,
        quote_start=start,
        quote_end=found.quote_end + shift,
    )


def is_same_finding(mention: Mention, reviewed: Mention) -> bool:
    code = mention.found_as if mention.review else mention.code
    return code == reviewed.code and mention.start < reviewed.end and reviewed.start < mention.end


def apply_reviews(report: Report, reviews: Iterable[Review]) -> Report:
    """A finding that the user confirmed stays even if the model no longer finds it."""
    mentions = list(report.mentions)
    for review in sorted(reviews, key=repr):
        if (placed := place_review(report, review)) is None:
            continue
        numbers = [number for number, mention in enumerate(mentions) if is_same_finding(mention, placed)]
        if not numbers and review.decision != "rejected":
            numbers = [len(mentions)]
            mentions.append(placed)
        for number in numbers:
            affirmed = placed.status in AFFIRMED and mentions[number].status not in AFFIRMED
            mentions[number] = replace(
                mentions[number],
                code=None if review.decision == "rejected" else review.code,
                status=placed.status if affirmed else mentions[number].status,
                review=review.decision,
                found_as=placed.code,
            )
    return replace(report, mentions=tuple(mentions))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
