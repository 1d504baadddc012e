"""A pretrained encoder, cut down to Chinese and English and to the layers that are kept."""

import json
import re
from collections.abc import Iterable, Sequence

import torch
from tokenizers import Tokenizer
from transformers import AutoTokenizer, BertConfig, BertModel

from kg.domain.language import HAN
from kg.extract.heads import UNCATALOGUED
from kg.extract.windows import SEGMENTS
from kg.training.network import Network

LAYERS = 8
_COMMON_LATIN_PIECES = 14_000
_ENTRY_LENGTH = 0.6
_CHINESE_OR_SIGN = re.compile(f"▁?(?:[{HAN}]+|[^\\w▁]|\\d{{1,2}}|[A-Za-z])|<.+>|▁")


def from_pretrained(
    name: str, layers: int, texts: Iterable[str], codes: list[str], segments: bool
) -> tuple[Network, Tokenizer]:
    """Keeps the pieces that `texts` use, all Chinese ones and the commonest Latin ones: a sixth of the table."""
    whole = AutoTokenizer.from_pretrained(name).backend_tokenizer
    whole.no_truncation()
    whole.no_padding()
    description = json.loads(whole.to_str())
    pieces = description["model"]["vocab"]
    latin = [number for number, (piece, _) in enumerate(pieces) if re.fullmatch("▁?[A-Za-z]+", piece)]
    kept = sorted(
        {token for text in texts for token in whole.encode(text).ids}
        | {number for number, (piece, _) in enumerate(pieces) if _CHINESE_OR_SIGN.fullmatch(piece)}
        | set(latin[:_COMMON_LATIN_PIECES])
    )
    description["model"]["vocab"] = [pieces[number] for number in kept]
    # No special tokens: a report that says "<s>" means just that.
    description |= {"added_tokens": [], "post_processor": None}

    weights = BertModel.from_pretrained(name, num_hidden_layers=layers, add_pooling_layer=False).state_dict()
    words, types = "embeddings.word_embeddings.weight", "embeddings.token_type_embeddings.weight"
    weights[words] = weights[words][torch.tensor(kept)]
    weights[types] = weights[types][:1].repeat(SEGMENTS, 1)
    config = BertConfig.from_pretrained(name, num_hidden_layers=layers, vocab_size=len(kept), type_vocab_size=SEGMENTS)
    network = build_network(config.to_dict(), codes, segments)
    network.reader.encoder.load_state_dict(weights)
    return network, Tokenizer.from_str(json.dumps(description))


def build_network(settings: dict[str, object], codes: list[str], segments: bool) -> Network:
    # Dropout inside the encoder takes a third of a processor's time; masked tokens do its job.
    config = BertConfig.from_dict(settings, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0)
    config._attn_implementation = "eager"
    return Network(config, codes, segments)


def embed_entries(network: Network, tokenizer: Tokenizer, wordings: dict[str, Sequence[str]]) -> None:
    """Start each entry's vector where the encoder puts its wordings, so that a rare risk begins near its words."""
    if not wordings:
        return
    means = {}
    network.eval()
    with torch.no_grad():
        for code, phrases in wordings.items():
            rows = [torch.tensor([tokenizer.encode(phrase).ids]) for phrase in phrases]
            states = [network.reader(ids, torch.zeros_like(ids), torch.tensor([0]))[3][0].mean(0) for ids in rows]
            means[network.codes.index(code)] = torch.stack(states).mean(0)
        vectors = torch.stack(list(means.values()))
        centre = vectors.mean(0) if len(means) > 1 else 0
        centred = torch.nn.functional.normalize(vectors - centre)
        network.reader.entries.weight[list(means)] = _ENTRY_LENGTH * centred


def with_entries(network: Network, added: list[str]) -> Network:
    """The network with room for new codes. They start out as uncatalogued causes do."""
    grown = build_network(network.config.to_dict(), [*network.codes, *added], network.segments)
    rows = [*range(len(network.codes)), *[network.codes.index(UNCATALOGUED)] * len(added)]
    weights = network.state_dict()
    for name in ("reader.entries.weight", "reader.entries.bias"):
        weights[name] = weights[name][rows]
    # The last row stands for an organisation.
    weights["pairs.code.weight"] = weights["pairs.code.weight"][[*rows, -1]]
    grown.load_state_dict(weights)
    return grown
