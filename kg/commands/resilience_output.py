"""Resilience as people read it."""

import sys
from collections.abc import Iterator, Sequence

from kg.commands.options import Format, Lang
from kg.commands.output import Record, plain, print_base, print_line, print_rows, print_table
from kg.domain.words import named, resilience_word, sentence
from kg.scoring.resilience.settings import INDICATORS, TIERS

# What a table shows of each analysis; all of a row, if it is not here.
_COLUMNS = {
    "scores": "unit accidents deaths score interval tier extended",
    "typical": "unit accidents deaths score interval tier driver",
    "rectify": "unit accidents deaths mbi rectify",
    "no-accident": "unit score interval mbi rdi extended",
    "classified": "unit accidents score tier lr rf gb",
    "profiles": "tier units accidents deaths score width mean_deaths mean_severity frequency",
    "provinces": f"province accidents {' '.join(TIERS)} no_tier narrow",
    "classifiers": "model units accuracy accuracy_range macro_f1",
    "history": "unit date source accidents score interval tier",
}
_WORDED = ("tier", "driver", "indicator", "other", "heaviest", "figure", "model", "lr", "rf", "gb")
_MARKS = {"has_killed": " †", "toll_unknown": " ?"}
_NAME_WIDTH = 40


def print_answer(answer: Record, show: str, form: Format, lang: Lang) -> None:
    rows = answer["rows"]
    print_rows(rows, form, lang, lambda row: _brief(row, show, lang))
    if form is Format.table:
        _print_details(rows, show, lang)
    if answer["base"]["tower_crane_accidents"] is None and answer["base"]["accidents"]:
        print(sentence("res.table base", lang, answer["base"]), file=sys.stderr)
    else:
        print_base(answer["base"], lang)
    for note in _notes(answer, show, lang):
        print(plain(note), file=sys.stderr)


def print_history(rows: Sequence[Record], form: Format, lang: Lang) -> None:
    print_rows(rows, form, lang, lambda row: _brief(row, "history", lang))
    if form is Format.table:
        _print_details(rows, "history", lang)


def _brief(row: Record, show: str, lang: Lang) -> Record:
    columns = _COLUMNS[show].split() if show in _COLUMNS else [name for name in row if name != "base"]
    return {resilience_word(name, lang): _cell(row, name, lang) for name in columns}


def _cell(row: Record, column: str, lang: Lang) -> object:
    if column == "unit":
        unit, name = row["unit"], named(row, lang) or row["unit"]
        # Only a risk's code is worth showing beside its name.
        if name == unit or not (unit.isascii() and unit.isupper()):
            return name
        return f"{unit} {name[: _NAME_WIDTH - 1]}…" if len(name) > _NAME_WIDTH else f"{unit} {name}"
    if column == "province":
        return named(row, lang)
    if column == "interval":
        return f"{row['low']:.2f}–{row['high']:.2f}"
    value = row[column] if column in row else row["inputs"][column.removeprefix("mean_")]
    if column in _WORDED:
        return (resilience_word(value, lang) if value else "-") + (
            _MARKS.get(row.get("advice", ""), "") * (column == "tier")
        )
    if isinstance(value, bool):
        return resilience_word("yes", lang) if value else ""
    if isinstance(value, list):
        return " / ".join(resilience_word(item, lang) for item in value)
    if isinstance(value, float):
        return f"{value:g}" if column == "frequency" else f"{value:.4f}" if "change" in column else f"{value:.3f}"
    return resilience_word(value, lang) if column in ("value", "used") else value


def _print_details(rows: Sequence[Record], show: str, lang: Lang) -> None:
    if rows and show in ("scores", "typical", "classified", "history"):
        print_line()
        for advice in (*TIERS, *_MARKS, "no_tier"):
            if row := next((row for row in rows if row["advice"] == advice), None):
                print_line(
                    f"{_MARKS.get(advice, '').strip() or resilience_word(advice, lang)}:", named(row, lang, "action")
                )
    if show == "rectify":
        for row in (row for row in rows if row["rectify"] and row["control"]):
            print_line(f"{row['unit']}:", named(row, lang, "control"))
    for row in rows[:-1] if show == "classifiers" else ():
        names = [resilience_word(tier, lang) for tier in TIERS]
        print_line(f"\n{resilience_word(row['model'], lang)}", strong=True)
        matrix = [
            {
                resilience_word("confusion", lang): name,
                **dict(zip(names, counts, strict=True)),
                "F1": row["f1"].get(tier),
            }
            for tier, name, counts in zip(TIERS, names, row["confusion"], strict=True)
        ]
        print_table(matrix, lang)


def _notes(answer: Record, show: str, lang: Lang) -> Iterator[str]:
    def note(key: str, **values: object) -> str:
        return sentence(f"res.note.{key}", lang, {**answer, **values})

    def listed(values: Record) -> str:
        return resilience_word("comma", lang).join(
            f"{resilience_word(name, lang)} {value}".strip() for name, value in values.items()
        )

    counted, rows = answer["counted"], answer["rows"]
    if left_out := answer["base"]["accidents"] - counted:
        yield note("left out", count=left_out, unit=resilience_word(f"by {answer['by']}", lang))
    if answer["conflicts"] and show != "conflicts":
        yield note("conflicts")
    if not answer["weights"]:
        return
    weights, imputed = answer["weights"], answer["imputed"]
    yield note("weights", list=listed({name: f"{weights[name]:.2f}" for name in INDICATORS if weights[name]}))
    if unreported := {name: "" for name, count in imputed.items() if count == counted}:
        yield note("unreported", list=listed(unreported))
    if filled := {name: count for name, count in imputed.items() if 0 < count < counted}:
        yield note("imputed", list=listed(filled))
    if answer["uncatalogued"]:
        yield note("uncatalogued", count=len(answer["uncatalogued"]), first=answer["uncatalogued"][0])
    yield note("frozen" if answer["frozen"] else "graded" if answer["thresholds"] else "no tiers")
    if few := sum(row.get("few", False) for row in rows):
        yield note("few", count=few)
    if answer["by"] in ("risk", "part") and show in ("scores", "typical", "rectify"):
        yield note("overlap")
    if answer["stored"]:
        yield note("stored")
    if show in ("classifiers", "importance", "classified"):
        yield note("classifiers")
