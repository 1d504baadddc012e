"""Association rules."""

from collections.abc import Sequence
from statistics import fmean
from typing import Unpack

from kg.api.capability import Capability, FilterOptions, base_of
from kg.api.results import Record
from kg.domain.cases import Filters
from kg.domain.errors import InputError, at_least_one

MIN_SUPPORT, MIN_CONFIDENCE, MIN_DIS, FDR, MAX_RISKS = 0.01, 0.3, 0.5, 0.05, 2
_SWEPT_SUPPORTS = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3)
_SWEPT_CONFIDENCES = (0.5, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9)


class RuleOptions(FilterOptions, total=False):
    min_support: float
    min_confidence: float
    min_dis: float
    fdr: float
    max_risks: int


class Rules(Capability):
    def rules(self, **options: Unpack[RuleOptions]) -> list[Record]:
        """Positive and negative rules, surest first. It takes the thresholds of `rule_report`, and the filters."""
        return list(self.rule_report(**options)["rules"])

    def rule_report(
        self,
        *,
        min_support: float = MIN_SUPPORT,
        min_confidence: float = MIN_CONFIDENCE,
        min_dis: float = MIN_DIS,
        fdr: float = FDR,
        max_risks: int = MAX_RISKS,
        **filters: Unpack[FilterOptions],
    ) -> Record:
        """The `rules`, the number of `candidates`, and how many of them each step `pruned`."""
        from kg.api.chain_rows import EXAMPLES
        from kg.graph.chain_evidence import report_ids
        from kg.mining.chains import LinkIndex
        from kg.mining.rules import RuleMiner, Thresholds

        _check(max_risks, min_support=min_support, min_confidence=min_confidence, min_dis=min_dis, fdr=fdr)
        cases = self._cases(Filters.parse(**filters))
        miner, base, links = RuleMiner(cases, min_support, max_risks), base_of(cases), LinkIndex(cases).counts
        mined = miner.mine(Thresholds(min_support, min_confidence, min_dis, fdr))
        examples = [[cases[row].key for row in miner.having(rule)[:EXAMPLES]] for rule in mined.rules]
        ids = report_ids(self._workspace.database, (key for keys in examples for key in keys))
        rows = []
        for rule, keys in zip(mined.rules, examples, strict=True):
            names = [self._named(code) for code in (*rule.antecedent, rule.consequent)]
            rows.append(
                {
                    **rule._asdict(),
                    "antecedent": list(rule.antecedent),
                    "sign": "positive" if rule.dis > 0 else "negative",
                    "names": [each["name"] for each in names],
                    "names_zh": [each["name_zh"] for each in names],
                    "stated": links[rule.antecedent[0], rule.consequent] if len(rule.antecedent) == 1 else None,
                    "examples": [ids[key] for key in keys if key in ids],
                    "base": base,
                }
            )
        counts = {"candidates": mined.candidates, "pruned": mined.pruned, "plain_apriori": len(mined.plain)}
        return {"rules": rows, **counts, "strata": miner.strata, "base": base}

    def rule_sweep(
        self,
        *,
        min_support: float = MIN_SUPPORT,
        min_confidence: float = MIN_CONFIDENCE,
        min_dis: float = MIN_DIS,
        fdr: float = FDR,
        max_risks: int = MAX_RISKS,
        **filters: Unpack[FilterOptions],
    ) -> list[Record]:
        """How many rules plain Apriori and DIS-Apriori keep as support, and then confidence, rises from its minimum."""
        from kg.mining.rules import RuleMiner, Thresholds

        _check(max_risks, min_support=min_support, min_confidence=min_confidence, min_dis=min_dis, fdr=fdr)
        cases = self._cases(Filters.parse(**filters))
        miner, base = RuleMiner(cases, min_support, max_risks), base_of(cases)
        start = Thresholds(min_support, min_confidence, min_dis, fdr)

        def row(thresholds: Thresholds) -> Record:
            mined = miner.mine(thresholds)
            return {
                "min_support": thresholds.support,
                "min_confidence": thresholds.confidence,
                "plain_apriori": len(mined.plain),
                "positive": sum(dis > 0 for dis in mined.directional),
                "negative": sum(dis < 0 for dis in mined.directional),
                "significant": len(mined.rules),
                "plain_mean_dis": _mean_strength(mined.plain),
                "mean_dis": _mean_strength(mined.directional),
                "base": base,
            }

        return [
            row(start),
            *(row(start._replace(support=each)) for each in _SWEPT_SUPPORTS if each > min_support),
            *(row(start._replace(confidence=each)) for each in _SWEPT_CONFIDENCES if each > min_confidence),
        ]


def _mean_strength(dis: Sequence[float]) -> float | None:
    return round(fmean(map(abs, dis)), 4) if dis else None


def _check(max_risks: int, **shares: float) -> None:
    at_least_one(max_risks=max_risks)
    for name, share in shares.items():
        if not 0 <= share <= 1:
            raise InputError(f"{name} is {share}; write a share from 0 to 1, such as 0.05")
