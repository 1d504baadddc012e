"""The JSON API, and who may use it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from kg import KgError
from kg.web.answers import Answers
from kg.web.server import Site, token_for
from kg.web.shapes import RiskAnswer
from tests.support import ROOT, report, run, store

TOKEN = "sixteen-or-more-letters"


def get(client, path, **parameters):
    return client.get(f"/api/{path}", params=parameters).raise_for_status().json()


def test_a_lookup_is_the_interfaces_answer(client, filled):
    answer = get(client, "risk", q="P12")
    assert (answer["accidents"], answer["tower_crane_accidents"], answer["base"]["accidents"]) == (4, 3, 9)
    assert [(each["code"], each["accidents"]) for each in answer["causes"]] == [("M2", 4)]
    assert [(each["code"], each["accidents"]) for each in answer["consequences"]] == [("F1", 3), ("fall", 1)]
    rated = next(row for row in filled.resilience() if row["unit"] == "P12")
    assert RiskAnswer.model_validate(answer).resilience.low == rated["low"]
    for text in ("P12", "安拆顶升程序错误", "p12", "?"):
        assert get(client, "risk", q=text) == filled.risk(text)
    assert RiskAnswer.model_validate(get(client, "risk", q="")).code is None


def test_links_are_quoted_in_the_readers_language(client):
    quoted = {lang: get(client, "risk", q="P12", lang=lang)["causes"][0]["evidence"][0] for lang in ("en", "zh")}
    assert quoted["zh"]["report"] == "finer"
    assert quoted["en"]["report"] in ("a1", "a2", "a3")


def test_no_answer_is_stale(client, filled):
    before = get(client, "risk", q="M2")
    store(filled, [report("new", "M2>P4!", deaths=7)])
    assert get(client, "risk", q="M2")["deaths"] == before["deaths"] + 7
    assert get(client, "risks")[0]["accidents"] == 5
    filled.remove("new")
    assert get(client, "risk", q="M2") == before


def test_an_answer_made_during_a_change_is_not_kept(filled):
    def interrupted():
        store(filled, [report("new", "M2")])
        return filled.base()

    answers = Answers(filled)
    assert answers.of(interrupted)["accidents"] == 10
    filled.remove("new")
    assert answers._memory[1] == {}


def test_warming_leaves_nothing_to_compute(filled, monkeypatch):
    answers = Answers(filled)
    monkeypatch.setattr(filled, "risk_counts", lambda: [{"code": "M2"}])
    assert answers.start_warming().wait(60)
    answers.stop_warming()
    monkeypatch.delattr(type(filled), "risk")
    assert [answers.risk(text)["accidents"] for text in ("M2", "安全技术交底不到位")] == [4, 4]


def test_weak_projects_follow_each_assessment(client, filled):
    assert get(client, "risk", q="M2")["weak_projects"] == []
    projects = {row["project"] for row in filled.score_projects(ROOT / "examples" / "scores" / "projects.csv")}
    assert "Larkmere Quay" in [each["project"] for each in get(client, "risk", q="M2")["weak_projects"]]
    printed = run("risk", "M2")
    assert "- Larkmere Quay (2025-06-02): Technical briefings 56" in printed
    assert "Resilience: no tier" in printed
    for name in projects:
        filled.remove_project(name)
    assert get(client, "risk", q="M2")["weak_projects"] == []


@pytest.mark.parametrize(
    ("typed", "marked"),
    [
        ("GB/T 5031", ["GB/T5031"]),
        ("ｔｃ5610-6", ["TC5610—6"]),
        ('"stop"', ["Stop"]),
        ("銷", ["销"]),
        ("1.5 t", ["1.5 t"]),
        ("rope", []),
        *((text, []) for text in ('"', "'", "\\", ".*", "(", "%", "\0", "~", " ")),
    ],
)
def test_search_finds_what_was_typed(client, typed, marked):
    found = get(client, "search", q=typed)
    assert ([each["text"] for each in found["passages"]], found["reports"]) == (marked, len(marked))
    assert client.get("/search", params={"q": typed}, follow_redirects=True).status_code == 200


def test_search_knows_fragments_and_parts(client, filled):
    assert "I1" in [risk["code"] for risk in filled.search("绳", limit=50)["risks"]]
    assert not {"P9", "P11"} & {r["code"] for r in get(client, "search", q="rope")["risks"][:2]}, "not from improper"
    assert [part["code"] for part in get(client, "search", q="套架")["parts"]] == ["jacking_frame"]
    assert get(client, "search", q="larkm")["projects"] == ["Larkmere Quay"]


def test_every_count_opens_as_many_accidents(client):
    for row in get(client, "risks")[:6]:
        answer = get(client, "risk", q=row["code"])
        assert row["accidents"] == answer["accidents"] == get(client, "accidents", risk=row["code"])["total"]
        for side, others in (("cause", answer["causes"]), ("effect", answer["consequences"])):
            for other in others:
                listed = get(client, "accidents", risk=row["code"], **{side: other["code"]})["accidents"]
                assert len(listed) == other["accidents"]
                assert all(each["evidence"] for each in listed)
    assert [each["name"] for each in get(client, "accidents", part="counter_jib", offset=1)["accidents"]] == [
        "a2",
        "a1",
    ]


def test_analyses_and_their_description(client):
    assert get(client, "chains", observed=True, max_links=2)[0]["whole"] == 3
    assert get(client, "cycles")[0]["path"] == ["M11", "Q6", "M16", "M11"]
    assert {(edge["cause"], edge["effect"]) for edge in get(client, "network", type="fall")} == {
        ("M2", "P13"),
        ("P13", "fall"),
    }
    assert get(client, "part", code="counter_jib")["risks"][0]["accidents"] == 3
    described = client.get("/openapi.json").json()["paths"]
    assert "RiskAnswer" in str(described["/api/risk"]["get"]["responses"]["200"])
    manual = (ROOT / "docs" / "web.md").read_text("utf-8")
    assert [path for path in described if f"{path}`" not in manual] == []


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("risk", 422, "q: Field required"),
        ("network?type=nope", 400, "write one of"),
        ("accidents?cause=M2", 400, "two of cause"),
        ("accident?id=~nobody-here", 404, "no report"),
        ("accident?id=%00", 404, "no report"),
        ("part?code=wing", 404, "no crane part"),
        ("worker?id=1", 404, "no assessed worker"),
    ],
)
def test_bad_input_is_explained(client, path, status, words):
    response = client.get(f"/api/{path}")
    assert response.status_code == status
    assert words in response.json()["detail"]


def test_eight_clients_get_their_own_answers(client):
    codes = ["M2", "P12", "F1", "M11", "Q6", "I1", "N1", "B1"] * 4
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda code: get(client, "risk", q=code, quotes=2), codes))
    assert [(each["code"], each["accidents"]) for each in answers] == list(
        zip(codes, [4, 4, 3, 2, 2, 1, 1, 0] * 4, strict=True)
    )


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Host": "other.example@localhost"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
    ],
)
def test_only_this_site_may_read(client, headers, status):
    response = client.get("/api/risk?q=M2", headers=headers)
    assert response.status_code == status
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert "access-control-allow-origin" not in response.headers


def test_only_this_site_may_write(client):
    path = f"/api/review/{get(client, 'review')[0]['finding']}"
    for headers in ({"Origin": "http://other.example"}, {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}):
        assert client.post(path, json={"decision": "reject"}, headers=headers).status_code == 403
    for headers in ({"Content-Type": "text/plain"}, {}):
        assert client.post(path, content='{"decision": "reject"}', headers=headers).is_client_error
    assert client.post(path, json={"decision": "recode", "code": "ZZ"}).status_code == 400
    assert get(client, "review", decided=True) == []


def test_a_token_is_made_for_any_address_but_loopback():
    assert [token_for(address, None) for address in ("127.0.0.1", "localhost", "::1")] == [None] * 3
    assert len({token_for(address, "") for address in ("0.0.0.0", "::", "", "192.0.2.1", "office")} - {None}) == 5
    with pytest.raises(KgError, match="16 or more"):
        token_for("127.0.0.1", "short")


def test_a_token_is_demanded(filled, serve):
    with serve(filled, TOKEN) as client:
        for path in ("/", "/api/risk?q=M2", "/openapi.json", "/risk/M2?token=错", "/suggestions?q=a"):
            assert client.get(path).status_code == 401
        assert client.post("/api/review/x", json={"decision": "undo"}).status_code == 401
        assert client.get("/api/risks", headers={"Authorization": "Bearer wrong"}).status_code == 401
        assert client.get("/api/risks", headers={"Authorization": f"Bearer {TOKEN}", "Host": "office"}).is_success
        entered = client.get(f"/risk/M2?lang=zh&token={TOKEN}")
        assert entered.headers["location"] == "/risk/M2?lang=zh"
        assert "HttpOnly" in entered.headers["set-cookie"]
        assert "安全技术交底" in client.get(entered.headers["location"]).text


def test_a_taken_port_is_explained(client, filled):
    with pytest.raises(KgError, match="another --port"), Site(filled, "127.0.0.1", client.base_url.port):
        pass
