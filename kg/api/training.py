"""Training and evaluating a model on labels."""

from importlib.util import find_spec
from pathlib import Path

from kg.api.extracting import Paths, listed
from kg.api.results import Record
from kg.api.workspace import SHIPPED_MODEL, Workspace
from kg.domain.errors import InputError, KgError
from kg.extract.heads import UNCATALOGUED
from kg.training.labels import Labelled, read_labels
from kg.training.wordings import wording_labels

_FROM_BASE_RATE, _FURTHER_RATE = 1.5e-4, 3e-5


def train_model(
    workspace: Workspace,
    label_paths: Paths,
    texts: Paths,
    out: Path,
    base: str | None,
    epochs: int,
    learning_rate: float | None,
    segments: bool,
) -> None:
    if not all(map(find_spec, ("torch", "transformers", "onnx"))):
        raise KgError('training needs the `train` extra: in the checkout, run pip install ".[train]"')
    if out.resolve() in (SHIPPED_MODEL.resolve(), workspace.model_folder):
        raise InputError(f"{out} is the model in use; name another folder with --out")
    if not segments and not base:
        raise InputError("a trained model keeps its segment embeddings; --no-segments needs --base")
    catalogue = workspace.catalogue
    labels = _labels(workspace, label_paths, texts, "train")

    from kg.training.base_model import LAYERS, embed_entries, from_pretrained, with_entries
    from kg.training.export import export, restore
    from kg.training.train import CHECKPOINT, Schedule, load_checkpoint, train

    codes = [*catalogue, UNCATALOGUED]
    if (out / CHECKPOINT).exists():
        workspace.progress.note(f"Resuming from {out / CHECKPOINT}.")
        network, tokenizer = load_checkpoint(out)
    else:
        if base:
            network, tokenizer = from_pretrained(base, LAYERS, [each.document.text for each in labels], codes, segments)
            untrained = list(catalogue)
        else:
            network, tokenizer = restore(workspace.model_folder)
            untrained = [code for code in catalogue if code not in network.codes]
            network = with_entries(network, untrained)
        embed_entries(network, tokenizer, {code: catalogue[code].wordings for code in untrained})
    schedule = Schedule(epochs, learning_rate or (_FROM_BASE_RATE if base else _FURTHER_RATE))
    train(network, tokenizer, labels + wording_labels(catalogue), out, schedule, workspace.progress.note)
    export(network, tokenizer, out)
    (out / CHECKPOINT).unlink()


def evaluate_model(workspace: Workspace, label_paths: Paths, texts: Paths, split: str) -> list[Record]:
    from kg.training.evaluate import evaluate

    labels = _labels(workspace, label_paths, texts, split)
    return evaluate(workspace.extractor, workspace.catalogue, labels, workspace.progress)


def _labels(workspace: Workspace, label_paths: Paths, texts: Paths, split: str) -> list[Labelled]:
    labels = read_labels(listed(label_paths), listed(texts), split)
    for labelled in labels:
        for finding in labelled.findings:
            if finding.code != UNCATALOGUED and finding.code not in workspace.catalogue:
                raise InputError(
                    f"the labels of {labelled.document.id} use {finding.code!r}, which is no code; "
                    "add it to your catalogue"
                )
    return labels
