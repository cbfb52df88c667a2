"""Train the term classifier's networks on the features that scripts/classifier/dump wrote.

    train.py DATA_DIRECTORY WORK_DIRECTORY OUTPUT_DIRECTORY [--validate] NETWORK...

A NETWORK is en, zh or generic. --validate prints scores on held-out domains, and writes nothing.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from lexicon import read_vectors
from network import OUTPUT_COUNT, Floats, Integers, Network, Settings
from numpy.typing import NDArray
from scipy.stats import rankdata

from examples import (
    FREE,
    GENERAL,
    LABELS,
    LARGE,
    MEDIUM,
    NAME,
    OTHER_NAME,
    PADDED_WIDTH,
    RUNS,
    SMALL,
    TERM,
    TOPICS,
    UNKNOWN,
    Examples,
    concatenate_examples,
    read_examples,
)

FOLD_COUNT = 3
CONFIDENCE_CUT = 0.25  # the network's probability that termhood.go maps to confidence 0.5
MIN_PHRASES_PER_FEATURE = 3
LABEL_WEIGHTS = np.array([1, 1, 0.5, 0.5])  # by run
GLOSSARY_WEIGHT = 0.5
TRANSFER_WEIGHT = 0.3
SINGLETON_ODDS = 0.3  # scales the odds of a term for a phrase that occurs only once in the large run too


def select_hashes(examples: Examples, dense_end: int) -> Integers:
    """Return the sparse features that enough distinct labelled or listed phrases have."""
    known = examples.select_rows((examples.run <= TOPICS) & ((examples.label != UNKNOWN) | (examples.listed == 1)))
    rows = known.matrix[np.unique(known.phrase, return_index=True)[1], dense_end : dense_end + PADDED_WIDTH]
    return np.array(
        [value for value, count in Counter(rows.ravel().tolist()).items() if value and count >= MIN_PHRASES_PER_FEATURE], np.int32
    )


def train_network(examples: Examples, ends: list[int], vectors: Floats | None, settings: Settings) -> Network:
    """Train on the labels and glossaries, and then again with that network's predictions for the smaller runs.

    Labels were drawn from the large run, so the labelled phrases of a small run are not typical of it. A random sample of
    its rows therefore gets, as its target, the first network's prediction from the same phrase's evidence in the large run.
    """
    labelled = examples.label != UNKNOWN
    targets = np.zeros((len(labelled), OUTPUT_COUNT), np.float32)
    targets[labelled, examples.label[labelled]] = 1
    targets[:, -1] = examples.listed == 1
    has_glossary = (examples.listed != UNKNOWN) & (examples.run == LARGE)
    weights = np.stack([labelled * LABEL_WEIGHTS[examples.run], has_glossary * GLOSSARY_WEIGHT], axis=1).astype(np.float32)
    hashes = np.zeros(0, np.int32) if vectors is None else select_hashes(examples, ends[2])

    def fit_network() -> Network:
        rows = weights.any(axis=1)
        network = Network(examples.matrix[rows], ends, vectors, hashes, settings)
        network.fit_weights(examples.matrix[rows], targets[rows], weights[rows])
        return network

    rows = examples.sampled & ~labelled & (examples.run > TOPICS)
    is_singleton = ~examples.reference[rows].any(axis=1)
    predictions = fit_network().predict_labels(np.where(is_singleton[:, None], examples.matrix[rows], examples.reference[rows]))
    predictions[is_singleton, TERM] *= SINGLETON_ODDS
    predictions[examples.listed[rows] == 1] = np.eye(len(LABELS))[TERM]
    targets[rows, :-1], weights[rows, 0] = predictions / predictions.sum(axis=1, keepdims=True), TRANSFER_WEIGHT
    return fit_network()


def compute_auc(scores: Floats, positive: NDArray[np.bool_]) -> float:
    count = positive.sum()
    return float(100 * (rankdata(scores)[positive].sum() - count * (count + 1) / 2) / (count * (len(scores) - count)))


def compute_f1(predicted: NDArray[np.bool_], expected: NDArray[np.bool_]) -> float:
    return float(200 * (predicted & expected).sum() / (predicted.sum() + expected.sum()))


def validate_network(examples: Examples, ends: list[int], vectors: Floats | None, settings: Settings) -> None:
    """Print scores from cross-validation in which each fold is a set of whole domains."""
    folds = np.unique([domain.split("-")[0] for domain in examples.domain], return_inverse=True)[1] % FOLD_COUNT
    predictions = np.zeros((2, len(folds), len(LABELS)), np.float32)
    for fold in range(FOLD_COUNT):
        network = train_network(examples.select_rows(folds != fold), ends, vectors, settings)
        rows = (folds == fold) & (examples.label != UNKNOWN)
        matrix = examples.matrix[rows]
        predictions[0, rows] = network.predict_labels(matrix)
        matrix[:, : ends[0]] = 0
        predictions[1, rows] = network.predict_labels(matrix)
    for run, variant in [(LARGE, 0), (LARGE, 1), (TOPICS, 0), (MEDIUM, 0), (SMALL, 0)]:
        name = "one domain" if variant else RUNS[run]
        rows = (examples.run == run) & (examples.label != UNKNOWN)
        label, p = examples.label[rows], predictions[variant, rows]
        is_name = p[:, NAME] + p[:, OTHER_NAME] > p[:, [TERM, FREE, GENERAL]].sum(axis=1)
        typed = np.isin(label, [TERM, NAME, FREE])
        print(
            f"{name:>10}: rows={len(label)} loss={-np.log(p[np.arange(len(label)), label]).mean():.3f}",
            f"auc={compute_auc(p[label != NAME, TERM], label[label != NAME] == TERM):.1f}",
            f"glossary_f1={compute_f1(p[:, TERM] + p[:, NAME] >= CONFIDENCE_CUT, label <= NAME):.1f}",
            f"name_f1={compute_f1(is_name[typed], label[typed] == NAME):.1f}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "work", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--validate", action="store_true")
    parser.add_argument("networks", nargs="+", choices=["en", "zh", "generic"])
    arguments = parser.parse_args()
    languages = ["en", "zh"] if "generic" in arguments.networks else arguments.networks
    loaded = {language: read_examples(arguments.data, arguments.work, language) for language in languages}
    for name in arguments.networks:
        if name == "generic":
            examples, ends, vectors = concatenate_examples([part for part, _ in loaded.values()]), loaded["en"][1], None
        else:
            (examples, ends), vectors = loaded[name], read_vectors(arguments.output / f"{name}.lexicon")
        print(f"{name}: {len(examples.label)} examples, {((examples.label != UNKNOWN) & (examples.run <= TOPICS)).sum()} labels matched")
        if arguments.validate:
            validate_network(examples, ends, vectors, Settings())
        else:
            (arguments.output / f"{name}.network").write_bytes(train_network(examples, ends, vectors, Settings()).encode_file())


if __name__ == "__main__":
    main()
