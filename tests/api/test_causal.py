import csv
from dataclasses import replace

import pytest

from kg import KnowledgeGraph
from kg.domain.errors import AmbiguousError, InputError, NotFoundError
from tests.support import empty, report, run, run_json, store

COMMANDS = (
    "rules",
    "rules --sweep",
    "chains",
    "chains --observed",
    "cycles",
    "prevent",
    "network",
    "summary",
    "verdicts",
)


@pytest.fixture(scope="class")
def filled(home):
    with KnowledgeGraph(home) as graph:
        empty(graph)
        acme = {"party": "Acme Cranes Ltd", "province": "湖南"}
        reports = [
            report("a1", "M2>P12>C3!", day="2019-01-23", deaths=5, grade="larger", **acme),
            report("a2", "M2>P12>C3!", day="2020-03-01", deaths=1, grade="general", **acme),
            report("a3", "M2>P12>C3!", party="Acme Lifting Ltd"),
            report("b1", "M1>M2"),
            report("b2", "C3>M2"),
            report("b3", "P12>M2"),
            report("b4", "N1>Q3>N1"),
            *(report(f"f{number}", "P5>P6!", type="fall", crane=None) for number in range(8)),
            report("f8", "P5!", type="fall", crane=None),
        ]
        store(graph, reports)
        yield graph


def paths(rows, *fields):
    return [(" ".join(row["path"]), *(row[field] for field in fields)) for row in rows]


class TestAnswers:
    def test_heaviest_chains_say_whether_they_are_spliced(self, filled):
        rows = filled.chains(top=4)
        assert paths(rows, "weight", "whole", "spliced") == [
            ("P5 P6 fall", 16, 8, False),
            ("M1 M2 P12 C3 collapse", 9, 0, True),
            ("M2 P12 C3 collapse", 8, 3, False),
            ("P5 P6", 8, 8, False),
        ]
        assert rows[1]["weakest"] == {"cause": "M1", "effect": "M2", "weight": 1, "forward": 1, "reverse": 0}
        assert [row["few"] for row in rows] == [False, True, False, False]
        assert sorted(rows[2]["examples"]) == ["a1", "a2", "a3"]
        assert rows[0]["base"] == {"accidents": 16, "tower_crane_accidents": 7}

    def test_quotes_come_from_accidents_that_pass_the_filters(self, filled):
        [row] = filled.chains(top=1, since=2020)
        quotes = [[end["quote"] for end in link["evidence"]] for link in row["links"]]
        said = "In a2 there was {}.".format
        assert quotes == [[said("M2"), said("P12")], [said("P12"), said("C3")], [said("C3")]]

    def test_chains_take_risks_parts_and_types(self, filled):
        assert paths(filled.chains(source="塔身", target="坍塌")) == [("C3 collapse",)]
        assert paths(filled.chains(top=1, through="missing technical briefing", max_links=1)) == [("M2 P12",)]
        assert paths(filled.chains(observed=True), "whole") == [("P5 P6 fall", 8), ("M2 P12 C3 collapse", 3)]
        assert paths(filled.chains(structural=True)) == [("C3 collapse",)]
        with pytest.raises(InputError, match="only end a chain"):
            filled.chains(source="fall")
        with pytest.raises(NotFoundError, match="kg risk"):
            filled.chains(target="gremlins")
        with pytest.raises(InputError, match="1 or more"):
            filled.chains(top=0)

    def test_likely_routes_come_with_their_links(self, filled):
        [row] = run_json("chains", "--likely", "--from", "M2", "--to", "collapse")
        assert (row["path"], row["weight"], row["whole"]) == (["M2", "P12", "C3", "collapse"], 8, 3)
        assert 0 < row["probability"] <= 1 and all(link["evidence"] for link in row["links"])
        assert "概率" in run("chains", "--likely", "--from", "M2", "--to", "collapse", "--lang", "zh")

    def test_a_loop_is_cut_where_it_carries_most(self, filled):
        [loop] = filled.cycles()
        assert paths([loop], "weight", "whole") == [("C3 M2 P12 C3", 6, 0)]
        assert (loop["cut"]["code"], loop["cut"]["carries"]) == ("P12", 5)
        assert filled.cycles(max_links=2) == []

    def test_prevention_passes_over_weak_awareness(self, filled):
        rows = filled.prevent(2)
        assert [(row["code"], row["before"], row["after"]) for row in rows] == [("P6", 16, 8), ("M2", 8, 2)]
        assert rows[0]["plan"] == {"with_chains": 16, "covered": 14, "wholly_cut": 14, "optimal": True}
        assert rows[0]["control"] == "Enforce harness and helmet use"
        assert [row["code"] for row in filled.prevent(1, exclude=["P6"])] == ["M2"]
        assert filled.prevent(50)[-1]["after"] == 1

    def test_the_network_is_the_causes_edges(self, filled):
        fields = ("cause", "effect", "weight", "forward", "reverse", "support", "dis")
        stored = filled.cypher("MATCH (a)-[c:CAUSES]->(b) RETURN c {.*, cause: a.code, effect: b.code} AS edge")
        assert {tuple(map(row.get, fields)) for row in filled.network()} == {
            tuple(map(row["edge"].get, fields)) for row in stored
        }
        stated = {(row["cause"], row["effect"]): row["weight"] for row in filled.network("stated", tower_crane=True)}
        assert (stated["M2", "P12"], stated["P12", "M2"], stated["N1", "Q3"], stated["Q3", "N1"]) == (2, -2, 0, 0)
        assert len(filled.network("positive")) == len(filled.network("stated")) == 11
        assert filled.network("negative") == []

    def test_rules_carry_their_evidence(self, filled):
        found = filled.rule_report(max_risks=1)
        rules = {(*rule["antecedent"], rule["consequent"]): rule for rule in found["rules"]}
        rule = rules["P5", "P6"]
        assert (rule["accidents"], rule["stated"], rule["sign"], rule["dis"]) == (8, 8, "positive", 1)
        assert len(rule["examples"]) == 3 and all(name.startswith("f") for name in rule["examples"])
        assert rules["P5", "collapse"]["sign"] == "negative"
        sweep = filled.rule_sweep(max_risks=1)
        assert (sweep[0]["significant"], sweep[0]["plain_apriori"]) == (len(rules), found["plain_apriori"])
        with pytest.raises(InputError, match="from 0 to 1"):
            filled.rules(min_support=5)

    def test_summary(self, filled):
        rows = {(row["by"], row["value"]): row for row in filled.summary()}
        collapse = rows["type", "collapse"]
        assert [collapse[key] for key in ("accidents", "deaths", "general", "larger", "ungraded")] == [7, 6, 1, 1, 5]
        counts = {
            ("causes", "single"): 1,
            ("causes", "multiple"): 15,
            ("controllability", "controllable"): 11,
            ("controllability", "uncontrollable"): 1,
            ("controllability", "mixed"): 4,
            ("year", "2019"): 1,
            ("year", None): 14,
            ("province", "湖南"): 2,
            ("part", "tower_body"): 4,
            ("risk", "M2"): 6,
        }
        assert {key: rows[key]["accidents"] for key in counts} == counts
        assert (rows["risk", "P5"]["controllable"], rows["risk", "P5"]["actionable"]) == (True, False)

    def test_a_party_is_never_blamed_for_its_namesake(self, filled):
        answer = filled.party("acme cranes")
        assert [accident["reports"] for accident in answer["involved_in"]] == [["a2"], ["a1"]]
        assert [(fault["code"], fault["accidents"]) for fault in answer["faults"]] == [("C3", 2), ("M2", 2), ("P12", 2)]
        [fault] = filled.party("Acme Cranes Ltd", until=2019, risk_class="management")["faults"]
        assert [quote["quote"] for quote in fault["evidence"]] == ["In a1 there was M2."]
        with pytest.raises(AmbiguousError, match="Acme Cranes Ltd; Acme Lifting Ltd"):
            filled.party("Acme")
        with pytest.raises(NotFoundError):
            filled.party("Nobody")

    def test_two_of_three_experts_accept_a_loop_however_it_is_turned(self, filled):
        assert filled.record_verdict("M2>P12>C3>M2", "One", agree=False)["verdict"] == "undecided"
        filled.record_verdict(["p12", "c3", "m2", "p12"], "one", agree=True, note="[bold]seen[/bold]")
        run("verdict", "C3", "M2", "P12", "C3", "--expert", "Two", "--agree")
        filled.record_verdict("C3 → M2 → P12 → C3", "Three", agree=False)
        assert paths(filled.cycles(), "verdict", "agree") == [("C3 M2 P12 C3", "accepted", 2)]
        assert "accepted 2/3" in run("verdicts") and "[bold]seen[/bold]" in run("cycles")
        assert filled.withdraw_verdict("C3>M2>P12>C3", "Two")["verdict"] == "undecided"
        with pytest.raises(NotFoundError):
            filled.withdraw_verdict("C3>M2>P12>C3", "Two")
        for path in ("M2", "M2>M2", "fall>M2", "M1>M2>P12>M2"):
            with pytest.raises(InputError):
                filled.record_verdict(path, "One", agree=True)
        assert len(filled.verdicts()) == 1

    @pytest.mark.parametrize("command", [*COMMANDS[:-1], "party Acme Cranes"])
    def test_every_command_prints_in_both_languages(self, filled, command):
        english, chinese = (run(*command.split(), "--lang", lang) for lang in ("en", "zh"))
        assert english != chinese and len(english.splitlines()) > 2
        rows = list(csv.DictReader(run(*command.split(), "--format", "csv").splitlines()))
        assert rows and all('"accidents": 16' in row["base"] for row in rows)


def test_an_empty_graph_gives_empty_answers(graph):
    for command in COMMANDS:
        rows = run_json(*command.split())
        assert not rows or all(row["plain_apriori"] == 0 for row in rows)


def test_what_was_ruled_out_is_no_fault(graph):
    blamed = report("a1", "M2 N1 M1", party="Acme Cranes Ltd")
    kept, ruled_out, unknown = blamed.mentions
    store(
        graph, [replace(blamed, mentions=(kept, replace(ruled_out, status="ruled_out"), replace(unknown, code=None)))]
    )
    answer = graph.party("Acme")
    assert [fault["code"] for fault in answer["faults"]] == ["M2", None] and answer["few"]
