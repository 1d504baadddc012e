"""`kg ingest` of the Chinese reports against one forward pass of bert-base-chinese. Needs the `train` extra."""

import subprocess
import tempfile
import time
from pathlib import Path
from random import Random

import torch
from timing import CORPUS, KG, environment, peak_memory, print_table, run, seconds
from transformers import AutoModel, AutoTokenizer

SAMPLED_WINDOWS, BATCH = 48, 8


def baseline_seconds() -> float:
    """Timed on a random sample of full windows, and scaled to all the tokens."""
    name = "google-bert/bert-base-chinese"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    texts = [file.read_text("utf-8") for file in sorted((CORPUS / "zh").iterdir())]
    ids = [token for row in tokenizer(texts, add_special_tokens=False, verbose=False).input_ids for token in row]
    windows = [ids[at : at + 512] for at in range(0, len(ids) - 512, 512)]
    batches = torch.tensor(Random(0).sample(windows, SAMPLED_WINDOWS)).split(BATCH)
    with torch.inference_mode():
        model(batches[0])
        return seconds(lambda: [model(batch) for batch in batches], 1) * len(ids) / (SAMPLED_WINDOWS * 512)


with tempfile.TemporaryDirectory() as folder:
    home = Path(folder)
    run(*KG, "db", "start", home=home)
    try:
        started = time.perf_counter()
        peak = peak_memory(subprocess.Popen([*KG, "ingest", CORPUS / "zh"], env=environment(home)))
        ingest = time.perf_counter() - started
        again = seconds(lambda: run(*KG, "ingest", CORPUS / "zh", home=home), 1)
    finally:
        run(*KG, "db", "stop", home=home)
baseline = baseline_seconds()
print_table(
    ("ingest, s", "again, s", "peak MB", "BERT forward, s", "ratio"),
    [(ingest, again, peak, baseline, baseline / ingest)],
)
