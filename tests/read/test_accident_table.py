"""Tables of accident figures, as people save them."""

import openpyxl
import pytest

from kg.domain.catalogue import Catalogue
from kg.domain.errors import InputError
from kg.read.accident_table import read_accident_table

CATALOGUE = Catalogue.shipped()


@pytest.fixture
def read(tmp_path):
    def written(text, encoding="utf-8"):
        (tmp_path / "t.csv").write_text(text, encoding)
        return read_accident_table(tmp_path / "t.csv", CATALOGUE)

    return written


def figures(table):
    return sorted((c.crane_model, c.risks, c.deaths, c.serious_injuries, c.loss_cny, c.grade) for c in table.accidents)


def test_chinese_headers_wan_and_decimal_commas(read, tmp_path):
    text = "事故台账\n\n塔吊编号;风险因素;死亡人数;重伤;直接经济损失（万元）\n"
    text += "TC-1;钢丝绳断裂、m1;3人;;８５,４\ntc-1;q3;无;1;1.2亿\n合计;;3;1;\n"
    expected = [
        ("TC-1", ("I1", "M1"), 3, None, 854_000, "larger"),
        ("TC-1", ("Q3",), 0, 1, 120_000_000, "particularly_serious"),
    ]
    assert figures(read(text, "gb18030")) == expected
    book = openpyxl.Workbook()
    book.active.append(["Crane", "Risks", "Fatalities", "Serious injuries", "Loss (10k yuan)"])
    book.active.append(["TC-1", "I1, M1", 3, None, 85.4])
    book.active.append(["TC-1", "Ageing, wear or corrosion", 0, 1, 12000])
    book.save(tmp_path / "t.xlsx")
    assert figures(read_accident_table(tmp_path / "t.xlsx", CATALOGUE)) == expected


@pytest.mark.parametrize(
    ("grade", "bounds"),
    [("larger", (3, 10, 10**7)), ("major", (10, 50, 5 * 10**7)), ("particularly_serious", (30, 100, 10**8))],
)
def test_any_one_figure_reaches_a_grade(read, grade, bounds):
    for column, bound in zip(("deaths", "serious injuries", "loss"), bounds, strict=True):
        grades = {
            case.crane_model: case.grade for case in read(f"crane,{column}\nat,{bound}\nunder,{bound - 1}").accidents
        }
        assert grades["at"] == grade != grades["under"]


def test_rows_of_one_accident_count_once_and_conflicts_are_flagged(read):
    table = read("id,risk,deaths,grade\n7,M1,2,一般事故\n7,gremlins,3,\n8,M1,1,major\nSource: ledger\n")
    assert figures(table) == [
        (None, ("M1",), 1, None, None, "major"),
        (None, ("M1", "gremlins"), 3, None, None, "larger"),
    ]
    assert table.conflicts == [
        {"accident": "7", "figure": "deaths", "stated": [2, 3], "used": 3},
        {"accident": "7", "figure": "grade", "stated": ["general", "larger"], "used": "larger"},
    ]
    assert len(read("date,project,deaths\n2020-01-02,A,1\n2020/1/2,a,1\n2020-01-02,B,1\n,B,1\n,B,1").accidents) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("crane,deaths\nA,1\nB,-2", r"t\.csv: row 3: '-2' under 'deaths' is no count"),
        ("crane,grade\nA,2", "row 2: '2' under 'grade' is no grade"),
        ('crane,loss\nA,"1,234"', "decimal comma"),
        ("crane,loss (USD)\nA,5", "not in yuan"),
        ("crane,deaths,frequency\nA,9,4", "a row for each accident"),
        ("crane,deaths,accidents\nA,1,0", "yet harm"),
        ("id,crane,deaths\n1,A,1\n1,B,1", "row 3: .* its own id"),
        ("crane,colour\nA,red", "Its columns: crane, colour"),
        ("crane,deaths\n", "no rows"),
    ],
)
def test_bad_tables_name_the_place_and_the_remedy(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
