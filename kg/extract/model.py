"""Running an exported model."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from kg.domain.errors import InputError
from kg.domain.records import SECTIONS
from kg.extract.windows import Window

READER_FILE, PAIRS_FILE = "reader.onnx", "pairs.onnx"
TOKENIZER_FILE, SETTINGS_FILE = "tokenizer.json", "model.json"

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Reading:
    """The model's outputs for one window: logits, laid out as `heads` says, and a vector a token."""

    window: Window
    entries: Floats
    tags: Floats
    facts: Floats
    hidden: Floats
    middle: Floats


def model_files(folder: Path) -> list[Path]:
    files = [folder / name for name in (READER_FILE, PAIRS_FILE, TOKENIZER_FILE, SETTINGS_FILE)]
    for file in files:
        if not file.is_file():
            raise InputError(f"{folder} is no model: it lacks {file.name}. Name a folder that `kg train` wrote")
    return files


class Model:
    """Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        reader, pairs, tokenizer, settings = model_files(folder)
        self.codes: list[str] = json.loads(settings.read_text("utf-8"))["codes"]
        self.tokenizer = Tokenizer.from_file(str(tokenizer))
        self._reader, self._pairs = _session(reader), _session(pairs)

    def read(self, window: Window) -> Reading:
        # One window a run: int8 takes its scale from the batch, so a neighbour would change the result.
        inputs = {
            "ids": window.ids,
            "sentences": window.sentence_numbers,
            "section": SECTIONS.index(window.section),
        }
        outputs = self._reader.run(None, {name: np.array([x], dtype=np.int64) for name, x in inputs.items()})
        return Reading(window, *(output[0] for output in outputs))

    def score_pairs(self, reading: Reading, spans: list[tuple[int, int, int]]) -> Floats:
        """Logits for each ordered pair of spans. A span is its first token, last token and entry."""
        sentences = reading.window.sentence_numbers
        rows = np.array([(*span, sentences[span[0]]) for span in spans], dtype=np.int64)
        scores: Floats = self._pairs.run(None, {"hidden": reading.hidden, "spans": rows})[0]
        return scores


def sigmoid(logits: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    shares: Floats = powers / powers.sum(-1, keepdims=True)
    return shares


def _session(file: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Reports run side by side, a thread each, which is faster than sharing out one small matrix.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    # On a processor that fused step is slower than its parts, by a sixth of the whole run.
    return onnxruntime.InferenceSession(
        str(file), options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )
