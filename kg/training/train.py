"""Fine-tuning. A run saves itself after every epoch and resumes from there."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer

from kg.training.augment import renamed
from kg.training.base_model import build_network
from kg.training.examples import Example, examples_of
from kg.training.labels import Labelled
from kg.training.loss import batch_losses
from kg.training.network import Network

CHECKPOINT = "checkpoint.pt"
_BATCH_TOKENS = 1400
_WARM_UP_STEPS = 100
_HEAD_RATE_FACTOR = 8
# The learning rate holds, then falls to nothing over this last share of the run.
_COOLING_SHARE = 0.5


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    seed: int = 0


def load_checkpoint(folder: Path) -> tuple[Network, Tokenizer]:
    saved = torch.load(folder / CHECKPOINT, map_location="cpu")
    network = build_network(saved["config"], saved["codes"], saved["segments"])
    network.load_state_dict(saved["weights"])
    return network, Tokenizer.from_str(saved["tokenizer"])


def train(
    network: Network,
    tokenizer: Tokenizer,
    labels: list[Labelled],
    folder: Path,
    schedule: Schedule,
    tell: Callable[[str], None],
) -> None:
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device).train()
    optimiser = _optimiser(network)
    done = steps = 0
    if (folder / CHECKPOINT).exists():
        saved = torch.load(folder / CHECKPOINT, map_location=device)
        optimiser.load_state_dict(saved["optimiser"])
        done, steps = saved["epochs"], saved["steps"]
    for epoch in range(done, schedule.epochs):
        started, random = time.monotonic(), Random(f"{schedule.seed}-{epoch}")
        torch.manual_seed(random.getrandbits(32))
        batches = list(_batches(labels, tokenizer, network.codes, random))
        random.shuffle(batches)
        warm_up = min(_WARM_UP_STEPS, schedule.epochs * len(batches) / 10)
        totals: Counter[str] = Counter()
        for number, batch in enumerate(batches):
            steps += 1
            left = 1 - (epoch + number / len(batches)) / schedule.epochs
            rate = schedule.learning_rate * min(1, steps / warm_up, left / _COOLING_SHARE)
            for group in optimiser.param_groups:
                group["lr"] = rate * group["factor"]
            losses = batch_losses(network, batch, device)
            torch.stack(list(losses.values())).sum().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            totals.update({name: loss.item() / len(batches) for name, loss in losses.items()})
        _save(network, tokenizer, folder, optimiser=optimiser.state_dict(), epochs=epoch + 1, steps=steps)
        parts = ", ".join(f"{name} {loss:.2f}" for name, loss in totals.items())
        seconds = time.monotonic() - started
        tell(f"epoch {epoch + 1} of {schedule.epochs}: {len(batches)} steps in {seconds:.0f} s; loss: {parts}")
    network.cpu().eval()


def _optimiser(network: Network) -> torch.optim.Optimizer:
    # Frozen, the words that the labels lack stay close to their synonyms that the labels have.
    network.reader.encoder.embeddings.word_embeddings.requires_grad_(False)
    encoder = set(network.reader.encoder.parameters())
    trained = [weight for weight in network.parameters() if weight.requires_grad]
    groups = [
        {"params": [weight for weight in trained if weight in encoder], "factor": 1},
        {"params": [weight for weight in trained if weight not in encoder], "factor": _HEAD_RATE_FACTOR},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def _batches(labels: list[Labelled], tokenizer: Tokenizer, codes: list[str], random: Random) -> Iterator[list[Example]]:
    """Examples of like length together, so that little of a batch is padding."""
    drawn = [
        example
        for labelled in labels
        for example in examples_of(renamed(labelled, random), tokenizer, codes, random)
        for _ in range(int(example.weight + random.random()))
    ]
    batch: list[Example] = []
    for example in sorted(drawn, key=lambda example: len(example.ids) + random.uniform(0, 10)):
        if batch and (len(batch) + 1) * len(example.ids) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(example)
    if batch:
        yield batch


def _save(network: Network, tokenizer: Tokenizer, folder: Path, **progress: object) -> None:
    state = {
        "config": network.config.to_dict(),
        "codes": network.codes,
        "segments": network.segments,
        "weights": network.state_dict(),
        "tokenizer": tokenizer.to_str(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    torch.save(state | progress, folder / "checkpoint.part")
    (folder / "checkpoint.part").replace(folder / CHECKPOINT)
