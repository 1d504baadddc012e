"""A trained network becomes int8 ONNX files, and those become a network again."""

import json
import logging
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import nn

from kg.extract.model import PAIRS_FILE, READER_FILE, SETTINGS_FILE, TOKENIZER_FILE
from kg.training.base_model import build_network
from kg.training.network import Network


def export(network: Network, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    network.eval()
    tokens = torch.arange(9)[None]
    inputs = {"ids": tokens, "sentences": tokens, "section": torch.tensor([0])}
    reader = _traced(
        network.reader,
        inputs,
        ["entries", "tags", "facts", "hidden", "middle"],
        {"ids": [1], "sentences": [1]},
    )
    inputs = {
        "hidden": torch.zeros(9, network.config.hidden_size),
        "spans": torch.ones(3, 4, dtype=torch.long),
    }
    onnx.save(_traced(network.pairs, inputs, ["pairs"], {"hidden": [0], "spans": [0]}), folder / PAIRS_FILE)
    _quantise(reader, folder / READER_FILE)
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    config = {key: value for key, value in network.config.to_dict().items() if not key.startswith("_")}
    settings = {"codes": network.codes, "segments": network.segments, "config": config}
    (folder / SETTINGS_FILE).write_text(json.dumps(settings, indent=1) + "\n", "utf-8")


def restore(folder: Path) -> tuple[Network, Tokenizer]:
    """An exported model as torch modules, to train it further."""
    settings = json.loads((folder / SETTINGS_FILE).read_text("utf-8"))
    network = build_network(settings["config"], settings["codes"], settings["segments"])
    for module, file in ((network.reader, READER_FILE), (network.pairs, PAIRS_FILE)):
        stored = {tensor.name: to_array(tensor) for tensor in onnx.load(folder / file).graph.initializer}
        module.load_state_dict({name: torch.tensor(_weight(stored, name)) for name in module.state_dict()})
    return network, Tokenizer.from_file(str(folder / TOKENIZER_FILE))


def _weight(stored: dict[str, Any], name: str) -> Any:
    if name in stored:
        return stored[name]
    if f"{name}_quantized" in stored:
        levels = stored[f"{name}_quantized"].astype(np.float32) - stored[f"{name}_zero_point"]
        return levels * stored[f"{name}_scale"]
    # The quantiser transposes some layers' weights itself.
    return stored[f"{name}_Transposed"].T if f"{name}_Transposed" in stored else _weight(stored, f"{name}.T").T


def _traced(
    module: nn.Module, inputs: dict[str, torch.Tensor], outputs: list[str], varying: dict[str, list[int]]
) -> onnx.ModelProto:
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        file = Path(scratch, "model.onnx")
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            file,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=varying,
            opset_version=17,
            dynamo=False,
        )
        model = onnx.load(file)
    # The exporter transposes a layer's weights and drops their name; `restore` needs it.
    names = {weight.T.numpy().tobytes(): name for name, weight in module.state_dict().items() if weight.ndim == 2}
    renamed = {}
    for tensor in model.graph.initializer:
        if tensor.name.startswith("onnx::") and (name := names.get(to_array(tensor).tobytes())):
            renamed[tensor.name] = tensor.name = f"{name}.T"
    for node in model.graph.node:
        node.input[:] = [renamed.get(name, name) for name in node.input]
    return model


def _quantise(model: onnx.ModelProto, file: Path) -> None:
    """The encoder's layers and word table in int8; the small heads stay exact."""
    nodes = [n.name for n in model.graph.node if n.name.startswith("/layer.") or "word_embeddings" in n.name]
    logging.disable(logging.WARNING)
    try:
        # Seven-bit weights cannot overflow on processors without VNNI, so all give the same answers.
        quantize_dynamic(
            model,
            file,
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            nodes_to_quantize=nodes,
        )
    finally:
        logging.disable(logging.NOTSET)
