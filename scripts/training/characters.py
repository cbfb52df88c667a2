"""Contextual character embeddings from the middle layers of Chinese BERT."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

MODEL_NAME = "google-bert/bert-base-chinese"
FIRST_LAYER, LAST_LAYER = 5, 8  # of 12; their hidden states are averaged
BATCH_SIZE = 24
POOL_SIZE = 2400  # sentences, sorted by length so that a batch needs little padding

States: TypeAlias = NDArray[np.float16]  # one row per non-space character


def encode_texts(texts: Iterable[str]) -> Iterator[tuple[str, States]]:
    """Yield each text with its hidden states, in arbitrary order."""
    vocabulary = AutoTokenizer.from_pretrained(MODEL_NAME).get_vocab()
    model = AutoModel.from_pretrained(MODEL_NAME, num_hidden_layers=LAST_LAYER, add_pooling_layer=False)
    # 8-bit weights take half the time.
    quantization = torch.ao.quantization
    model = quantization.quantize_dynamic(model.eval(), {torch.nn.Linear: quantization.per_channel_dynamic_qconfig})

    def get_token_ids(text: str) -> torch.Tensor:
        normalized = (unicodedata.normalize("NFKC", c).lower() if c.isalnum() else c for c in "".join(text.split()))
        tokens = ["[CLS]", *('"' if c in "“”" else c for c in normalized), "[SEP]"]
        return torch.tensor([vocabulary.get(token, vocabulary["[UNK]"]) for token in tokens])

    stream = iter(texts)
    while pool := sorted(islice(stream, POOL_SIZE), key=len):
        for start in range(0, len(pool), BATCH_SIZE):
            batch = pool[start : start + BATCH_SIZE]
            rows = [get_token_ids(text) for text in batch]
            padded = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
            with torch.inference_mode():
                layers = model(padded, attention_mask=padded != 0, output_hidden_states=True).hidden_states
                states = torch.stack(layers[FIRST_LAYER:]).mean(0).half().numpy()
            for text, row, state in zip(batch, rows, states, strict=True):
                yield text, state[1 : len(row) - 1].copy()
