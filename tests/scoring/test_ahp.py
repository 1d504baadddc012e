"""The matrices in data/ and the figures here are those printed in the worker-warning paper."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from kg import KnowledgeGraph
from kg.domain.errors import InputError
from kg.domain.factors import shipped_factors
from kg.read.cells import comma_is_decimal, read_number
from kg.scoring import ahp
from tests.support import ROOT, run, run_json

DATA = Path(__file__).parent / "data"
TABLE_7 = {
    "A": (3.000, 0.000, [0.381, 0.331, 0.287]),
    "B1": (10.250, 0.036, [0.149, 0.131, 0.118, 0.110, 0.102, 0.092, 0.085, 0.080, 0.071, 0.061]),
    "B2": (9.247, 0.041, [0.108, 0.106, 0.109, 0.110, 0.111, 0.113, 0.115, 0.117, 0.111]),
    "B3": (3.000, 0.000, [0.375, 0.332, 0.293]),
}
TABLE_8 = [
    568,
    499,
    450,
    419,
    390,
    351,
    324,
    305,
    271,
    232,
    357,
    351,
    361,
    367,
    367,
    374,
    381,
    387,
    367,
    1076,
    953,
    841,
]


@pytest.fixture
def weigh(tmp_path):
    def weighed(*texts, **options):
        files = [tmp_path / f"{number}.csv" for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, encoding="utf-8")
        return KnowledgeGraph().ahp(files, **options)

    return weighed


@pytest.mark.parametrize("name", TABLE_7)
def test_the_papers_matrices(name):
    largest, cr, weights = TABLE_7[name]
    answer = run_json("ahp", DATA / f"ahp-{name}.csv")
    assert (answer["lambda_max"], answer["cr"]) == pytest.approx((largest, cr), abs=0.0006)
    assert list(answer["weights"].values()) == pytest.approx(weights, abs=0.001)
    assert len(answer["mismatches"]) == (2 if name == "B1" else 0)


def test_the_misprint_is_named_and_mending_it_gives_the_papers_figure(weigh):
    printed = (DATA / "ahp-B1.csv").read_text()
    assert "row 2, column '9' (1.449)" in weigh(printed)["mismatches"][0]
    mended = weigh(printed.replace("1.449", "1.499"))
    assert (mended["lambda_max"], mended["mismatches"]) == (pytest.approx(10.256, abs=0.0006), [])


def test_the_whole_hierarchy_gives_the_shipped_weights():
    answer = KnowledgeGraph().ahp(DATA / "ahp-A.csv", under=[DATA / f"ahp-B{n}.csv" for n in (1, 2, 3)])
    assert answer["cr"] == pytest.approx(0.033, abs=0.0005)
    assert list(answer["weights"].values()) == pytest.approx(np.array(TABLE_8) / 1e4, abs=0.0005)
    assert [round(f.weight * 1e4) for f in shipped_factors().values() if f.kind == "worker"] == TABLE_8


def test_simulated_random_index_is_just_under_the_table():
    for size in (3, 6, 10):
        assert 0.96 < ahp.simulated_index(size, "exponential") / ahp.random_index(size, "exponential") < 0.995
    assert ahp.random_index(11, "1-9") == pytest.approx(1.51, abs=0.01)
    assert ahp.random_index(4, "1-4") < ahp.random_index(4, "1-9")


@given(st.lists(st.floats(1, 9), min_size=2, max_size=8))
def test_both_methods_recover_consistent_weights(sizes):
    weights = np.array(sizes) / sum(sizes)
    for method in ahp.METHODS.values():
        assert method(np.outer(weights, 1 / weights)) == pytest.approx(weights, abs=1e-6)


def test_least_inconsistency_beats_the_eigenvector_and_any_other_weights():
    matrix = np.array([[1, 4, 1 / 2], [1 / 4, 1, 3], [2, 1 / 3, 1]])
    rivals = np.vstack([np.random.default_rng(0).dirichlet([1, 1, 1], 20_000), ahp.eigenvector(matrix)])
    gap = (matrix - 3 * np.eye(3)).T
    assert np.abs(ahp.least_inconsistency(matrix) @ gap).sum() <= np.abs(rivals @ gap).sum(axis=1).min() + 1e-9


@pytest.mark.parametrize(
    "text",
    [
        "1,1,3\n1,1,3\n1/3,1/3,1",
        "1;1;3\n1;1;3\n0,33;0,3;1",
        "1,1,3\n,1,3\n,,1",
        "1\n1,1\n1/3,1/3,1",
        "Our view\n\n,a,b,c\nc,1/3,1/3,1\na,1,1,3\nb,1,1,3\n",
        "a\tb\tc\n1\t1\t3\n1\t1\te^1.0986123\n\t\t1",
        ",1,2,3\n1,1,1,3\n2,1,1,3\n3,1/3,1/3,1",
        "a,1,1,3\nb,1,1,3\nc,1/3,1/3,1",
    ],
)
def test_layouts(weigh, text):
    assert list(weigh(text)["weights"].values()) == pytest.approx([3 / 7, 3 / 7, 1 / 7])


def test_experts_are_pooled_by_geometric_mean_whatever_their_order(weigh, tmp_path):
    assert weigh(",a,b\na,1,2\nb,,1", ",b,a\nb,1,1/8\na,8,1")["weights"] == pytest.approx({"a": 0.8, "b": 0.2})
    book = Workbook()
    for title, rows in {
        "目标": [["", "人", "物"], ["人", 1, 3], ["物", None, 1]],
        "人": [["x", "y"], [1, 1], [1, 1]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "levels.xlsx")
    assert run_json("ahp", tmp_path / "levels.xlsx")["weights"] == pytest.approx({"x": 0.375, "y": 0.375, "物": 0.25})


def test_an_inconsistent_matrix_names_the_judgement(weigh, tmp_path):
    answer = weigh(",a,b,c,d\na,1,2,4,1/8\nb,,1,2,4\nc,,,1,2\nd,,,,1")
    assert not answer["consistent"]
    worst = {"row": "a", "column": "d", "implied": pytest.approx(8), "cr_after": 0}
    assert answer["matrices"][0]["revisit"][0] == worst | {"given": pytest.approx(1 / 8)}
    assert "a against d is 0.125; the other judgements imply 8" in run("ahp", tmp_path / "0.csv")
    assert "通过一致性检验" in run("ahp", ROOT / "examples/scores/experts.csv", "--lang", "zh", "--scale", "1-4")


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["1,3\n3,1"], {}, r"row 1, column '2' \(3\) and row 2, column '1' \(3\) are not reciprocal"),
        (["1,3\n0.5,1"], {}, "not reciprocal"),
        (["1,3\n3-Jan,1"], {}, "row 2, column '1': '3-Jan' is no judgement"),
        (["x,3\n1/3,1"], {}, "row 1, column '1': 'x' is no judgement"),
        (["1,0\n,1"], {}, "is no judgement"),
        (["2,3\n1/3,1"], {}, "against itself"),
        (["1,2,3\n1/2,1,2"], {}, "square"),
        (["1,,2\n,1,2\n,,1"], {}, "both empty"),
        (["1,7\n,1"], {"scale": "1-4"}, "beyond the 1-4 scale"),
        (["a,b\n1,2\n,1", "a,c\n1,2\n,1"], {}, "different items"),
    ],
)
def test_bad_matrices(weigh, texts, options, message):
    with pytest.raises(InputError, match=message):
        weigh(*texts, **options)


def test_decimals_as_people_write_them():
    assert {read_number(cell) for cell in ("1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1.2345e3")} == {1234.5}
    assert read_number("1,234", comma_is_decimal(["1,234", "0,5"])) == 1.234
    assert read_number("1,234", comma_is_decimal(["1,234", "0.5"])) == 1234
    for cell in ("1,234", "nan", "1.2.3", "1e999"):
        with pytest.raises(ValueError, match="write it as"):
            read_number(cell)
