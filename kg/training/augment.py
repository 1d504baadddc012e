"""New names for a report's people at every epoch, so that the model learns where a name stands, not the names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from kg.domain.edits import Edit, EditedText
from kg.domain.language import HAN, SURNAMES
from kg.training.labels import Labelled

_FULL_NAME = re.compile(f"(?!.*某)[{HAN}]{{2,3}}")
_GIVEN = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲芬燕彬鹏飞斌宇浩凯健俊帆旭宁龙林欣建国志文海云峰波辉亮成东"
    "生永忠兴福贵德春金山立新民全学祥才发庆正家大小光天长有根水保友兵义仁光荣顺利胜清良元中安世宝富银昌振克继传友先启治"
)


def renamed(labelled: Labelled, random: Random) -> Labelled:
    text = labelled.document.text
    names: dict[str, str] = {}
    edits = []
    for entity in labelled.entities:
        for start, end in entity.spans if entity.kind == "person" else ():
            if _FULL_NAME.fullmatch(old := text[start:end]):
                edits.append(Edit(start, end, names.setdefault(old, _name(old, random))))
    edited = EditedText(text, edits)
    return labelled.moved(replace(labelled.document, text=edited.text), edited.span)


def _name(old: str, random: Random) -> str:
    surname, given = random.choice(SURNAMES), random.choices(_GIVEN, k=2)
    forms: Sequence[str] = (old, surname + "".join(given), surname + given[0], f"{surname}某{given[1]}")
    return random.choices(forms, weights=(25, 52, 20, 3))[0]
