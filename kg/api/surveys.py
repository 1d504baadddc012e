"""A table of workers' answers, with the questionnaire and the model that score it."""

import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np

from kg.api.assessing import basis_of
from kg.api.results import Record
from kg.api.weighing import Files, factors_in_force, reweighted
from kg.api.workspace import Workspace
from kg.domain.errors import InputError
from kg.domain.factors import Questionnaire, shipped_questionnaire
from kg.read.answers import read_answers, read_mapping
from kg.scoring.worker_network import Network
from kg.scoring.worker_warning import Predictor, Survey, assessed

_FORMAT = "crane-kg worker network 1"


def questionnaire_of(workspace: Workspace, mapping: str | Path | None, weights: Files) -> Questionnaire:
    factors = factors_in_force(workspace)
    questionnaire = read_mapping(Path(mapping), factors) if mapping else shipped_questionnaire(factors)
    weighed = reweighted({factor.code: factor for factor in questionnaire.factors}, weights)
    return replace(questionnaire, factors=tuple(weighed.values()))


def anonymous_survey(path: str | Path, questionnaire: Questionnaire) -> Survey:
    return Survey(questionnaire, read_answers(Path(path), questionnaire, None, identified=False))


class ScoredSurvey:
    def __init__(
        self, path: str | Path, questionnaire: Questionnaire, model: str | Path | None, day: date | None
    ) -> None:
        self.responses = read_answers(Path(path), questionnaire, day, identified=True)
        self.survey = Survey(questionnaire, self.responses)
        network = _load_network(Path(model), questionnaire) if model else None
        self.predict: Predictor = network.predict if network else self.survey.by_weights
        settings = network.hidden if network else self.survey.weights
        self._how = {
            "method": "network" if network else "weights",
            "basis": basis_of(_items(questionnaire), settings.round(6).tolist()),
            "source": Path(path).name,
        }

    def records(self) -> list[Record]:
        return [
            {"worker": each.id, "project": each.project, "date": each.date.isoformat()}
            | {"trade": each.trade, "age": each.age, "experience": each.experience}
            | assessed(self.survey, number, self.predict)
            | self._how
            | {"inputs": dict(each.answers)}
            for number, each in enumerate(self.responses)
        ]


def network_file(network: Network, questionnaire: Questionnaire, report: Record) -> bytes:
    arrays = {name: array.tolist() for name, array in vars(network).items()}
    stored = {"format": _FORMAT, "items": _items(questionnaire), "network": arrays, "report": report}
    return json.dumps(stored, ensure_ascii=False).encode()


def _load_network(path: Path, questionnaire: Questionnaire) -> Network:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != _FORMAT:
            raise ValueError(stored["format"])
        if stored["items"] != _items(questionnaire):
            raise InputError(
                f"{path} was trained on another questionnaire; give the --mapping that it was trained with"
            )
        network = Network(**{name: np.array(array, dtype=float) for name, array in stored["network"].items()})
        if not np.isfinite(network.predict(np.ones((1, len(questionnaire.factors))))).all():
            raise ValueError(path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, AttributeError, IndexError):
        raise InputError(f"{path} is no worker network; `kg workers train --out` writes one") from None
    return network


def _items(questionnaire: Questionnaire) -> list[list[list[str]]]:
    """Each factor's questions and their answers: what a network's inputs mean."""
    return [
        [[item.column, *item.answers] for item in questionnaire.items if item.factor == factor.code]
        for factor in questionnaire.factors
    ]
