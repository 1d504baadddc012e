"""Which risks people control, and which of them a site can act on."""

from kg.domain.catalogue import Risk
from kg.domain.tables import shipped


def controllable(risk: Risk) -> bool:
    """Whether it is something that people do or omit, rather than a state of equipment or surroundings."""
    return risk.risk_class in ("human", "management")


def actionable(risk: Risk) -> bool:
    """Not if it is too general to name a measure, or is the duty of someone outside the site's management."""
    return all(row["code"] != risk.code for row in shipped("unactionable"))
