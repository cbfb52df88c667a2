"""Join the dumped features with labels, to make training examples."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from lexicon import normalize_key, read_lines
from numpy.typing import NDArray

LABELS = ["term", "name", "free", "general", "broken", "other-name"]
TERM, NAME, FREE, GENERAL, BROKEN, OTHER_NAME = range(len(LABELS))
RUNS = ["large", "topics", "medium", "small"]
LARGE, TOPICS, MEDIUM, SMALL = range(len(RUNS))
PADDED_WIDTH = 20  # maxDumpedValues in dump.go
UNKNOWN = -1


@dataclass
class Examples:
    """Parallel arrays with one row for each candidate of a run."""

    matrix: NDArray[np.int32]  # as DumpFeatures writes it
    domain: NDArray[np.str_]
    phrase: NDArray[np.str_]
    run: NDArray[np.int64]  # index into RUNS
    label: NDArray[np.int64]  # index into LABELS, or UNKNOWN
    listed: NDArray[np.int64]  # 1 if the domain's glossary or keywords list it, 0 if not, and UNKNOWN without a list
    sampled: NDArray[np.bool_]  # drawn at random, regardless of its label
    reference: NDArray[np.int32]  # the phrase's matrix row in the large run, or zeros

    def select_rows(self, rows: NDArray[np.bool_]) -> "Examples":
        return Examples(*(getattr(self, field.name)[rows] for field in fields(self)))


def concatenate_examples(parts: list[Examples]) -> Examples:
    return Examples(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Examples)))


def normalize_phrase(phrase: str) -> str:
    """Ignore case, spacing and a plural ending."""
    key = normalize_key(phrase)
    return key[:-3] + "y" if key.endswith("ies") else key.removesuffix("s")


def read_labels(language: str) -> dict[tuple[str, str], int]:
    paths = sorted((Path(__file__).parent / "labels").glob(f"{language}*.tsv"))
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    return {(domain, normalize_phrase(phrase)): LABELS.index(label) for domain, phrase, label in (line.split("\t") for line in lines)}


def read_glossaries(data: Path, language: str) -> dict[str, set[str]]:
    """Return the textbooks' glossaries, or the abstracts' keywords, by domain."""
    if language == "en":
        paths = (data / "en/textbook-glossaries").glob("*.txt")
        return {path.stem: set(map(normalize_phrase, path.read_text(encoding="utf-8").splitlines())) for path in paths}
    abstracts = map(json.loads, read_lines(data / "zh/abstracts/csl.jsonl.zst"))
    keywords = {normalize_phrase(keyword) for abstract in abstracts for keyword in abstract["keywords"]}
    return {"science": keywords, "medicine": keywords}


def read_dumps(directory: Path) -> Iterator[tuple[str, list[int], list[str], NDArray[np.int32]]]:
    """Yield each list's domain, the ends of its dense sections, its forms and its matrix, in a stable order."""
    texts = sorted((path.read_text(encoding="utf-8"), path) for path in directory.glob("*.txt"))
    for text, path in texts:
        if text:
            header, *lines = text.split("\n")[:-1]
            forms = [line.split("\t")[0] for line in lines]
            domain, *ends = header.split("\t")
            yield domain, list(map(int, ends)), forms, np.memmap(path.with_suffix(".features"), np.int32, "r").reshape(len(forms), -1)


def read_examples(data: Path, work: Path, language: str) -> tuple[Examples, list[int]]:
    """Return the labelled and the listed candidates with a sample of the others, and the ends of the dense sections."""
    labels, glossaries = read_labels(language), read_glossaries(data, language)
    generator = np.random.default_rng(1)
    references: dict[tuple[str, str], tuple[NDArray[np.int32], int]] = {}
    parts = []
    for run, run_name in enumerate(RUNS):
        for name, ends, forms, matrix in read_dumps(work / f"{language}-{run_name}.dump"):
            domain, phrases = name.split(".")[0], list(map(normalize_phrase, forms))
            glossary = glossaries.get(domain)
            label = np.array([labels.get((domain, phrase), UNKNOWN) for phrase in phrases])
            listed = np.array([UNKNOWN if glossary is None else int(phrase in glossary) for phrase in phrases])
            label[(listed == 1) & (label == FREE)] = TERM
            if run == LARGE:
                references.update(((domain, phrase), (matrix, row)) for row, phrase in enumerate(phrases))
            sample_rate = (0.04 if glossary else 0, 0, 0.06, 0.12)[run]
            sampled = generator.random(len(forms)) < sample_rate
            rows = np.flatnonzero((label != UNKNOWN) | sampled | (listed == 1) & (run == LARGE))
            selected = np.array(matrix[rows])
            if run == SMALL:  # its other domains are documents of the same domain
                selected[:, : ends[0]] = 0
            reference = np.zeros_like(selected)
            for index, row in enumerate(rows):
                if found := references.get((domain, phrases[row])):
                    reference[index] = found[0][found[1]]
            selected_phrases = np.array([phrases[row] for row in rows], "U40")
            runs = np.full(len(rows), run)
            parts.append(
                Examples(selected, np.full(len(rows), domain), selected_phrases, runs, label[rows], listed[rows], sampled[rows], reference)
            )
    return concatenate_examples(parts), ends
