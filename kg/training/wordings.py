"""The catalogue's own wordings, as passages to train on."""

from kg.domain.catalogue import Catalogue
from kg.domain.records import Document
from kg.extract.heads import PARTS
from kg.training.labels import Finding, Labelled


def wording_labels(catalogue: Catalogue) -> list[Labelled]:
    return [
        Labelled(
            Document("", risk.code, words),
            "train",
            findings=(Finding(0, len(words), risk.code, part=risk.part if risk.part in PARTS else None),),
            links=(),
            entities=(),
            covered=((0, len(words)),),
            section="causes",
            invented=True,
        )
        for risk in catalogue.values()
        for words in risk.wordings
    ]
