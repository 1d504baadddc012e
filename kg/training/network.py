"""The torch modules: an encoder that tags tokens and judges facts, and a scorer of pairs of spans."""

import torch
from torch import Tensor, nn
from transformers import BertConfig, BertModel

from kg.domain.records import SECTIONS
from kg.extract import heads
from kg.extract.windows import SEGMENTS

# Skipping a layer now and then regularises, and unlike dropout it saves time.
_SKIPPED_LAYERS = 0.05
_PAIR_WIDTH = 192
_DISTANCES = (-96, -48, -24, -12, -6, -3, 0, 2, 4, 7, 12, 24, 48, 96)


class Reader(nn.Module):
    """Scores every token against every catalogue entry's vector, and tags it.

    Segment embeddings give each sentence of a window its own id, where BERT has two.
    """

    def __init__(self, config: BertConfig, entries: int, segments: bool = True) -> None:
        super().__init__()
        size = config.hidden_size
        self.last_segment = SEGMENTS - 1 if segments else 0
        self.encoder = BertModel(config, add_pooling_layer=False)
        self.section = nn.Embedding(len(SECTIONS), size)
        self.dropout = nn.Dropout(0.1)
        self.entries = nn.Linear(size, entries)
        self.tags = nn.Linear(size, heads.width(heads.TOKEN))
        self.attention = nn.Linear(size, len(heads.FACT))
        self.facts = nn.ModuleList(nn.Linear(2 * size, part.stop - part.start) for part in heads.FACT.values())
        nn.init.zeros_(self.section.weight)
        nn.init.constant_(self.entries.bias, -4.5)
        nn.init.constant_(self.tags.bias[heads.TOKEN["finding"]], -2.0)

    def forward(
        self, ids: Tensor, sentences: Tensor, section: Tensor, padding: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """Logits of entries, tags and facts; the last hidden states; and the middle layer's."""
        embeddings = self.encoder.embeddings
        hidden = embeddings(
            inputs_embeds=embeddings.word_embeddings(ids) + self.section(section)[:, None],
            token_type_ids=sentences.clamp(max=self.last_segment),
        )
        bias = None if padding is None else padding[:, None, None].float() * -1e4
        states = []
        for layer in self.encoder.encoder.layer:
            if not self.training or torch.rand(()) >= _SKIPPED_LAYERS:
                hidden = layer(hidden, bias)
            states.append(hidden)
        with torch.autocast(ids.device.type, enabled=False):
            hidden = self.dropout(hidden.float())
            tags = self.tags(hidden)
            entries = self.entries(hidden) + tags[..., heads.TOKEN["finding"]]
            hiding = torch.zeros_like(hidden[..., :1]) if padding is None else padding[..., None] * -1e4
            pooled = (self.attention(hidden) + hiding).softmax(1).transpose(1, 2) @ hidden
            peak = (hidden + hiding).amax(1)
            facts = [head(torch.cat([pooled[:, n], peak], -1)) for n, head in enumerate(self.facts)]
        # The middle layer still knows wordings apart that the last one has merged into one code.
        return entries, tags, torch.cat(facts, -1), hidden, states[len(states) // 2 - 1]


class Pairs(nn.Module):
    """Scores every ordered pair of a window's spans: cause and effect, or party and fault."""

    def __init__(self, size: int, entries: int) -> None:
        super().__init__()
        self.ends = nn.Linear(3 * size, 3 * _PAIR_WIDTH)
        # One more than the entries: a span may be an organisation.
        self.code = nn.Embedding(entries + 1, 3 * _PAIR_WIDTH)
        self.between = nn.Linear(size, _PAIR_WIDTH)
        self.distance = nn.Embedding(len(_DISTANCES) + 1, _PAIR_WIDTH)
        self.nesting = nn.Embedding(9, _PAIR_WIDTH)
        self.sentence_gap = nn.Embedding(9, _PAIR_WIDTH)
        self.score = nn.Sequential(
            nn.GELU(),
            nn.Dropout(0.1),
            nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH),
            nn.GELU(),
            nn.Linear(_PAIR_WIDTH, heads.width(heads.PAIR)),
        )
        for table in (self.code, self.distance, self.nesting, self.sentence_gap):
            nn.init.normal_(table.weight, std=0.2)

    def forward(self, hidden: Tensor, spans: Tensor) -> Tensor:
        """`spans` has a row a span: first token, last token, entry, sentence."""
        first, last, code, sentence = spans[:, 0], spans[:, 1], spans[:, 2], spans[:, 3]
        sums = hidden.cumsum(0)
        mean = (sums[last] - sums[first] + hidden[first]) / (last - first + 1)[:, None]
        ends = self.ends(torch.cat([mean, hidden[first], hidden[last]], -1)) + self.code(code)
        source, target, shared = ends.split(_PAIR_WIDTH, -1)
        # The words from one span's end to the other's start hold the cue.
        cues = self.between(hidden).relu().cumsum(0)
        near, far = torch.minimum(last[:, None], last[None]), torch.maximum(first[:, None], first[None])
        cue = (cues[far] - cues[near]) / ((far - near).abs() + 1)[..., None].sqrt()
        gap = torch.where(first[None] >= first[:, None], (far - near).clamp(min=1), (near - far).clamp(max=-1))
        nesting = 3 * (first[None] - first[:, None]).sign() + (last[None] - last[:, None]).sign() + 4
        features = (
            source[:, None]
            + target[None]
            + shared[:, None].tanh() * target[None].tanh()
            + 0.3 * cue
            + self.distance((gap[..., None] > gap.new_tensor(_DISTANCES)).sum(-1))
            + self.nesting(nesting)
            + self.sentence_gap((sentence[None] - sentence[:, None]).clamp(-4, 4) + 4)
        )
        scores: Tensor = self.score(features)
        return scores


class Network(nn.Module):
    def __init__(self, config: BertConfig, codes: list[str], segments: bool = True) -> None:
        super().__init__()
        self.config, self.codes, self.segments = config, codes, segments
        self.reader = Reader(config, len(codes), segments)
        self.pairs = Pairs(config.hidden_size, len(codes))
