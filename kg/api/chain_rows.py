"""Chains and loops as answers: each with its links, their quotes, and what experts say of it."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from kg.api.capability import FEW, base_of
from kg.api.results import Record
from kg.domain.cases import Case
from kg.graph.chain_evidence import link_quotes, report_ids
from kg.graph.database import Database
from kg.graph.verdicts import load_verdicts
from kg.mining.chains import Chain, LinkIndex
from kg.mining.network import Pair

EXAMPLES = 3
# A link's quote is the surest among this many of the accidents that state it.
_WEIGHED = 8


class ChainRows:
    def __init__(self, database: Database, cases: Sequence[Case], named: Callable[[str], Record], lang: str) -> None:
        self._database, self._named, self._lang = database, named, lang
        self.cases, self.base = cases, base_of(cases)
        # Accidents in the reader's language are quoted first, then those with a tower crane.
        self.index = LinkIndex(sorted(cases, key=lambda case: (case.language != lang, case.crane != "tower")))

    def of(self, chains: Sequence[Chain]) -> list[Record]:
        whole = {chain: self.index.containing(chain) for chain in chains}
        # One accident that has all of a chain is quoted for every link, so that it reads as one story.
        quoted = {
            (chain, link): whole[chain][:1] or self._quotable(link) for chain in chains for link in pairwise(chain)
        }
        quotes = link_quotes(self._database, ((c.key, *link) for (_, link), cases in quoted.items() for c in cases))
        ids = report_ids(self._database, (case.key for cases in whole.values() for case in cases[:EXAMPLES]))
        verdicts = load_verdicts(self._database)

        def link_row(chain: Chain, link: Pair) -> Record:
            forward, reverse = self.index.counts[link], self.index.counts[link[1], link[0]]
            found = filter(None, (quotes.get((case.key, *link)) for case in quoted[chain, link]))
            evidence = max(found, key=lambda ends: min(end["confidence"] for end in ends), default=[])
            counts = {"weight": forward - reverse, "forward": forward, "reverse": reverse}
            return {"cause": link[0], "effect": link[1], **counts, "evidence": evidence}

        def row(chain: Chain) -> Record:
            links = [link_row(chain, link) for link in pairwise(chain)]
            weakest = min(links, key=lambda link: link["weight"])
            names = [self._named(code) for code in chain]
            return {
                "path": list(chain),
                "names": [each["name"] for each in names],
                "names_zh": [each["name_zh"] for each in names],
                "weight": sum(link["weight"] for link in links),
                "whole": len(whole[chain]),
                "spliced": not whole[chain] and all(link["forward"] for link in links),
                "few": (len(whole[chain]) or min(link["forward"] for link in links)) <= FEW,
                "weakest": {name: value for name, value in weakest.items() if name != "evidence"},
                "examples": [ids[case.key] for case in whole[chain][:EXAMPLES] if case.key in ids],
                **panel(verdicts.get(chain, [])),
                "links": links,
                "base": self.base,
            }

        return [row(chain) for chain in chains]

    def _quotable(self, link: Pair) -> list[Case]:
        cases = self.index.containing(link)[:_WEIGHED]
        return [case for case in cases if case.language == self._lang] or cases


def panel(verdicts: list[Record]) -> Record:
    """A chain is accepted, or rejected, by at least two experts who are at least two thirds of those who judged."""
    agree = sum(each["verdict"] == "agree" for each in verdicts)
    votes = {"accepted": agree, "rejected": len(verdicts) - agree}
    decided = (status for status, count in votes.items() if count >= 2 and 3 * count >= 2 * len(verdicts))
    return {"verdict": next(decided, "undecided") if verdicts else None, "agree": agree, "verdicts": verdicts}
