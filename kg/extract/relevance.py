"""Whether a document is an accident report at all."""

import re

from kg.domain.records import Report

_MISHAP = re.compile(
    r"(?i)事故|[死亡伤坠塌砸断坍]|倾[覆翻倒]|[侧翻]倒|侧翻|[掉滑脱]落|触电|中毒|爆炸|火灾|遇难|险情|未遂|涉险"
    r"|\b(?:accident|incident|near[- ]miss|kill|die[ds]|dea[dt]|fatal|injur|hurt|hospitali|f[ae]ll|collaps|struck"
    r"|crush|broke|snap|parted|dropp|overturn|toppl|tipp|buckl|electr[io]c|shock|burn|explo|amputat|fractur|drown)"
)


def is_accident_report(report: Report) -> bool:
    """It tells of a mishap, and says something of one: a day, a casualty or a cause. A table's row always is."""
    if report.row is not None:
        return True
    facts = report.facts
    particular = facts.date or facts.deaths or facts.injuries or any(mention.counts for mention in report.mentions)
    # A line or two, as a bulletin's, may give no more than what happened.
    return bool(_MISHAP.search(report.text) and (particular or (report.crane and len(report.text) < 300)))
