"""How wrong the network is on a batch of examples."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from kg.extract import heads
from kg.training.examples import IGNORED, TAGS, Example
from kg.training.network import Network

_MASKED_SHARE = 0.1
_UNKNOWN_TOKEN = 3
# Every loss is a sum over what is labelled, so a weight is the worth of one label.
_TAG_WEIGHTS = {
    "direct": 0.05,
    "status": 0.2,
    "part": 0.08,
    "entity": 0.4,
    "party_role": 0.08,
    "worker_role": 0.12,
    "outcome": 0.1,
}
_FACT_WEIGHTS = {"type": 1.5, "crane": 1.2, "phases": 0.8, "deaths": 1.5, "injuries": 1.5}


def batch_losses(network: Network, batch: list[Example], device: torch.device) -> dict[str, Tensor]:
    def padded(rows: list[object], fill: int) -> Tensor:
        return pad_sequence([torch.tensor(np.array(row)) for row in rows], True, fill).to(device)

    ids = padded([example.ids for example in batch], -1)
    padding = ids < 0
    ids = ids.masked_fill(padding | (torch.rand(ids.shape, device=device) < _MASKED_SHARE), _UNKNOWN_TOKEN)
    sentences = padded([example.sentences for example in batch], 0)
    sections = torch.tensor([example.section for example in batch], device=device)
    with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
        entries, tags, facts, hidden, _ = network.reader(ids, sentences, sections, padding)

    losses = _finding_losses(batch, entries, tags, sentences, padded([e.covered for e in batch], 0))
    for name in TAGS:
        logits, target = tags[..., heads.TOKEN[name]], padded([e.tags[name] for e in batch], IGNORED)
        losses[name] = _TAG_WEIGHTS[name] * _choice_loss(logits, target)
    losses["facts"] = losses["links"] = losses["faults"] = hidden.new_zeros(())
    for row, example in enumerate(batch):
        for name, wanted in example.facts.items():
            logits, target = facts[row, heads.FACT[name]], torch.tensor(wanted, device=device)
            loss = _choice_loss(logits[..., None] if name == "phases" else logits, target.long())
            losses["facts"] = losses["facts"] + _FACT_WEIGHTS[name] * loss
        if example.findings and len(example.spans) > 1:
            pairs = network.pairs(hidden[row], _jittered(example).to(device))
            links, faults = (torch.from_numpy(each).to(device) for each in (example.links, example.faults))
            kinds = torch.where(links > 0, links - 1, IGNORED)
            linked = _choice_loss(pairs[..., heads.PAIR["link"]], links.clamp(max=1))
            losses["links"] = losses["links"] + linked + 0.3 * _choice_loss(pairs[..., heads.PAIR["kind"]], kinds)
            losses["faults"] = losses["faults"] + 0.3 * _choice_loss(pairs[..., heads.PAIR["fault"]], faults)
    return losses


def _has_bfloat16(device: torch.device) -> bool:
    """Where a processor only emulates it, bfloat16 is thirty times slower than float32."""
    return bool(torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported())


def _finding_losses(
    batch: list[Example], entries: Tensor, tags: Tensor, sentences: Tensor, covered: Tensor
) -> dict[str, Tensor]:
    """Where a finding begins and ends is a matter of taste, so each sentence's best token is judged as well."""
    target = torch.zeros_like(entries)
    for row, example in enumerate(batch):
        for first, last, entry, _ in example.spans[: example.findings]:
            target[row, first : last + 1, entry] = 1
    by_token = binary_loss(entries[covered], target[covered], reduction="sum")
    anything = binary_loss(tags[covered][:, 0], target[covered].amax(-1), reduction="sum")

    groups = (sentences + torch.arange(len(batch), device=sentences.device)[:, None] * 1000)[covered]
    kinds, groups = groups.unique(return_inverse=True)
    index = groups[:, None].expand(-1, entries.shape[-1])
    wanted = entries.new_zeros(len(kinds), entries.shape[-1]).scatter_reduce(0, index, target[covered], "amax")
    # In a sentence that states the risk, only the finding's own tokens may answer for it.
    eligible = entries[covered].masked_fill(wanted[groups] > target[covered], -30)
    best = torch.full_like(wanted, -30).scatter_reduce(0, index, eligible, "amax")
    return {
        "tokens": 0.15 * by_token + 0.05 * anything,
        "sentences": binary_loss(best, wanted, reduction="sum"),
    }


def _choice_loss(logits: Tensor, target: Tensor) -> Tensor:
    known = target != IGNORED
    if logits.shape[-1] == 1:
        return binary_loss(logits[known][..., 0], target[known].float(), reduction="sum")
    return cross_entropy(logits[known], target[known], reduction="sum")


def _jittered(example: Example) -> Tensor:
    """The spans with ends a token out here and there, as found ones are."""
    spans = torch.tensor(example.spans)
    shift = torch.randint(-1, 2, (len(spans), 2)) * (torch.rand(len(spans), 2) < 0.3)
    spans[:, :2] = (spans[:, :2] + shift).clamp(0, len(example.ids) - 1).sort(-1).values
    return spans
