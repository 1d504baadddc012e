"""The graph's schema. Writes, indexes and docs/graph.md all come from here."""

from dataclasses import dataclass

# Every node that the product writes has this label, and a `uid` that is unique among them.
MARK = "CraneKg"
FORMAT = 1
STORE = f"(store:{MARK} {{uid: 'Store'}})"
BANDS = tuple(f"band{number}" for number in range(6))
# `owner` is the key of the accident with which a node comes and goes.
INDEXED = ("owner", "report_id", "file", "day", "finding", "reviewed_report", "extractor", *BANDS)


@dataclass(frozen=True)
class NodeKind:
    label: str
    meaning: str
    properties: tuple[str, ...]
    # For the product's own use; they may change in any release.
    internal: tuple[str, ...] = ()


@dataclass(frozen=True)
class EdgeKind:
    type: str
    start: str
    ends: tuple[str, ...]
    meaning: str
    properties: tuple[str, ...] = ()


def _node(label: str, meaning: str, properties: str, internal: str = "") -> tuple[str, NodeKind]:
    return label, NodeKind(label, meaning, tuple(properties.split()), tuple(internal.split()))


def _edge(pattern: str, meaning: str, properties: str = "") -> tuple[str, EdgeKind]:
    start, name, *ends = pattern.split()
    return name, EdgeKind(name, start, tuple(ends), meaning, tuple(properties.split()))


NODES = dict(
    [
        _node(
            "Report",
            "One file or table row. `text` is normalised and masked, and every offset indexes it",
            "key id source row title language text",
            f"report_id file day site fingerprint extractor text_column id_column record {' '.join(BANDS)}",
        ),
        _node(
            "Accident",
            "One event, however many reports describe it. What no report states is absent",
            "key name date province type phases deaths injuries serious_injuries loss_cny grade tower_crane language",
            "case",
        ),
        _node("AccidentType", "A kind of accident", "code name name_zh group"),
        _node(
            "Risk",
            "One catalogue entry, whatever its wording",
            "code name name_zh class parent structural synonyms",
        ),
        _node("CranePart", "A part of a tower crane, or its surroundings", "code name name_zh"),
        _node(
            "Control",
            "The measure against a risk, and a check on site",
            "code name name_zh check check_zh check_source",
        ),
        _node(
            "Link",
            "One accident's statement that a risk led to another, or to the accident",
            "kind cause effect",
        ),
        _node(
            "Evidence",
            "One finding: the phrase (`text`, at `start` to `end`) and its sentence (`quote`)",
            "finding text quote section page start end quote_start status role confidence part clauses hedge review",
        ),
        _node("Crane", "The machine involved in one accident", "kind model"),
        _node("Project", "A site. Accidents share it if its name is particular", "name"),
        _node("Organization", "A firm or authority. Accidents share it if it is named in full", "name"),
        _node(
            "Worker",
            "Someone at the scene of one accident, by a masked `name`; or someone assessed, by the user's `id`",
            "name role outcome id",
        ),
        _node(
            "Assessment",
            "A worker's score (0 to 1, higher is riskier) or a project's (0 to 100, higher is safer) on a `date`. "
            "`values` holds the score on each of `factors`, and `inputs` the cells that they came from",
            "kind date score grade level method latest trade age experience factors values weak inputs source",
            "record",
        ),
        _node(
            "SafetyFactor",
            "A worker factor, or a project's criterion or indicator (`kind`)",
            "code name name_zh kind criterion weight",
        ),
        _node(
            "Review",
            "A user's decision on a finding. It holds no report text",
            "decision code",
            "reviewed_report record",
        ),
        _node("Verdict", "An expert's verdict on a chain of codes", "path verdict expert note date"),
        _node(
            "Resilience",
            "A unit's resilience: from the accidents at one `revision`, or from a user's table (`source`) on a `date`",
            "by unit accidents score low high tier mbi rdi extended inputs settings source date revision",
        ),
        _node("Store", "The graph's own state", "format", "catalogue tally factors accidents_digest"),
    ]
)
EDGES = dict(
    [
        _edge("Report DESCRIBES Accident", "The report is of this accident"),
        _edge("Report STATES Evidence", "The finding stands in this report"),
        _edge("Report RECOMMENDS Control", "The report recommends a measure against the control's risk"),
        _edge("Accident OF_TYPE AccidentType", "As declared or, failing that, as read"),
        _edge("Accident OCCURRED_AT Project", "The site"),
        _edge("Accident INVOLVED Crane", "Involved, not merely mentioned"),
        _edge("Accident FAILED_AT CranePart", "A material risk was found in this part. Tower cranes only"),
        _edge("Accident HAS_LINK Link", "One for each cause and effect"),
        _edge("Worker INVOLVED_IN Accident", "Was at the scene"),
        _edge("Worker WORKS_ON Project", "Worked on this site"),
        _edge("Organization PARTY_TO Accident", "Had this role in the works", "role"),
        _edge("Risk LOCATED_IN CranePart", "From the catalogue"),
        _edge("Risk CONTRIBUTED_TO Accident", "`role` is direct, indirect or merely present", "role"),
        _edge("Risk CAUSE_IN Link", "The link's cause"),
        _edge("Link RESULTS_IN Risk AccidentType", "The link's effect. Only direct causes lead to a type"),
        _edge(
            "Risk CAUSES Risk AccidentType",
            "Derived. `weight` is the accidents that state the link (`forward`) less those that state its opposite "
            "(`reverse`); `support` and `dis` measure association",
            "weight forward reverse support dis",
        ),
        _edge("Evidence MENTIONS Risk", "`status` is present, probable, ruled_out or recommended", "status"),
        _edge("Evidence SUPPORTS Link", "The finding is an end of this link"),
        _edge("Evidence FAULTS Organization", "The report blames this party for the finding"),
        _edge("Resilience RATES Risk CranePart", "Derived from all the accidents"),
        _edge("Assessment ASSESSES Worker Project", "One for each date; the newest is `latest`"),
        _edge("Assessment WEAK_ON SafetyFactor", "Under the middle of a worker's scale, or under 70 for a project"),
        _edge("SafetyFactor RELATES_TO Risk", "The factor bears on this risk. A judgement, which users can edit"),
        _edge("Control MITIGATES Risk", "From the catalogue"),
    ]
)


def index_statements() -> dict[str, str]:
    """Each index by its name."""
    unique = f"CREATE CONSTRAINT crane_kg_uid IF NOT EXISTS FOR (n:{MARK}) REQUIRE n.uid IS UNIQUE"
    return {"crane_kg_uid": unique} | {
        f"crane_kg_{name}": f"CREATE INDEX crane_kg_{name} IF NOT EXISTS FOR (n:{MARK}) ON (n.{name})"
        for name in INDEXED
    }


def schema_tables() -> str:
    """The Markdown tables of docs/graph.md."""

    def listed(names: tuple[str, ...]) -> str:
        return ", ".join(f"`{name}`" for name in names)

    lines = ["| Node | Meaning | Properties |", "|---|---|---|"]
    lines += [f"| `{node.label}` | {node.meaning} | {listed(node.properties)} |" for node in NODES.values()]
    lines += ["", "| From | Relationship | To | Meaning |", "|---|---|---|---|"]
    lines += [f"| `{e.start}` | `{e.type}` | {listed(e.ends)} | {e.meaning} |" for e in EDGES.values()]
    return "\n".join(lines)
