"""Build the classifier's lexicon of one language: word vectors, dictionary flags and word classes.

    lexicon.py LANGUAGE DATA_DIRECTORY SPACY_MODEL_DIRECTORY OUTPUT

internal/mining/classifier/lexicon.go reads the result.
"""

import importlib.util
import json
import math
import re
import sys
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import zstandard
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

COMPONENT_COUNT = 86
USAGE_COUNT = 10  # the classes of labels/*.words, and one for all other words
VECTOR_SIZE = COMPONENT_COUNT + USAGE_COUNT
VECTOR_NORM = 256
ENTRY_TYPE = np.dtype([("hash", "<u4"), ("vector", "<u2"), ("flags", "u1"), ("word_class", "u1"), ("usage", "u1"), ("compounds", "u1")])

# Flags of a CC-CEDICT entry, by a pattern in its senses. Bit 0 is a common word, and bit 1 a proper noun.
SENSE_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        r"\((comput|math|physics|chem|med|biol|law|financ|econ|electr|anat|bot|geol|astron|ling|music|sport|milit|engin|mech|TCM|pharm|stat)",
        r"/surname |\(\d{3,4}-|\(name\)",
        r"[Cc]ompany|[Cc]orporation|brand|manufacturer|University",
        r"[Cc]ounty|[Cc]ity|[Pp]rovince|[Dd]istrict|capital of|[Tt]own",
        r"idiom|\(coll|\(fig",
        r"/to ",
    )
]


@dataclass(slots=True)
class Entry:
    vector: int = 0
    flags: int = 0
    word_class: int = 0
    usage: int = 0
    first_count: int = 0  # dictionary compounds that start with the word
    last_count: int = 0


def normalize_key(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().replace("-", "").split())


def read_lines(path: Path) -> Iterator[str]:
    with zstandard.open(path, "rt", encoding="utf-8") as file:
        yield from (line.rstrip("\r\n") for line in file)


def read_vectors(path: Path) -> NDArray[np.float32]:
    """Return the vectors of a lexicon file. Row 0 is the zero vector of an unknown word."""
    data = path.read_bytes()
    vectors = np.frombuffer(data, np.int8, offset=4 + ENTRY_TYPE.itemsize * int.from_bytes(data[:4], "little"))
    return np.vstack([np.zeros(VECTOR_SIZE), vectors.reshape(-1, VECTOR_SIZE)]).astype(np.float32)


def reduce_vectors(vectors: NDArray[np.float32]) -> NDArray[np.int8]:
    """Project vectors on their principal components, partly whitened, and scale them to VECTOR_NORM."""
    vectors = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    vectors -= vectors.mean(axis=0)
    variances, components = np.linalg.eigh(vectors.T @ vectors)
    reduced = vectors @ components[:, -COMPONENT_COUNT:] / variances[-COMPONENT_COUNT:] ** 0.2
    reduced *= VECTOR_NORM / np.linalg.norm(reduced, axis=1, keepdims=True)
    return np.asarray(reduced.round().clip(-127, 127), np.int8)


def read_vocabulary(directory: Path) -> Iterator[tuple[str, int]]:
    """Yield each word of a spaCy model with the row of its vector, the most frequent first."""
    import srsly
    from spacy.strings import hash_string

    words = {hash_string(word): word for word in json.loads((directory / "strings.json").read_text(encoding="utf-8"))}
    for key, row in srsly.read_msgpack(directory / "key2row").items():
        if key in words:
            yield words[key], row


def add_english(entries: dict[str, Entry], data: Path, vocabulary: Path) -> NDArray[np.float32]:
    """Flag bits 0 to 3 are WordNet's common noun, proper noun, verb and adjective, and bit 4 a phrase of WordNet.

    Bits 5 and 6 are set if the vocabulary has the word in lower case, and capitalized; bit 7 if the latter is more frequent.
    """
    for line in read_lines(data / "en/lexicons/wordnet.tsv.zst"):
        word, tag = line.split("\t")
        entry = entries[normalize_key(word)]
        flag = {"n": 2 if word[0].isupper() else 1, "v": 4, "a": 8, "s": 8}.get(tag, 0)
        entry.flags |= flag | (16 if " " in word else 0)
        entry.word_class |= flag | 16
        if flag == 1 and " " in word:
            entries[normalize_key(word.split()[0])].first_count += 1
            entries[normalize_key(word.split()[-1])].last_count += 1
    for word, row in read_vocabulary(vocabulary):
        if re.fullmatch(r"[A-Za-z]{1,20}", word):
            entry = entries[word.lower()]
            if not entry.vector and not word.islower():
                entry.flags |= 128
            if not entry.vector or word.islower() and not entry.flags & 128:
                entry.vector = row + 1
            entry.flags |= 32 if word.islower() else 64
    for entry in entries.values():
        entry.word_class |= entry.flags & 224
    return np.asarray(np.load(vocabulary / "vectors"), np.float32)


def add_chinese(entries: dict[str, Entry], data: Path, vocabulary: Path) -> NDArray[np.float32]:
    """The word class is the tag in jieba's dictionary. A traditional spelling shares the simplified one's entry."""
    for word, row in read_vocabulary(vocabulary):
        if re.fullmatch(r"[\u4e00-\u9fff]{1,6}|[A-Za-z]{2,12}", word):
            entry = entries[word.lower()]
            entry.vector = entry.vector or row + 1
    jieba = importlib.util.find_spec("jieba")
    assert jieba and jieba.origin, "jieba is not installed"
    classes: dict[str, int] = {}
    for line in Path(jieba.origin).with_name("dict.txt").read_text(encoding="utf-8").splitlines():
        word, _, tag = line.split()
        entries[normalize_key(word)].word_class = classes.setdefault(tag, len(classes) + 1)
    spellings = {}
    for line in read_lines(data / "zh/dictionaries/cc-cedict.txt.zst"):
        if match := re.match(r"(\S+) (\S+) \[(.*?)\] (/.*)", line):
            traditional, simplified, pinyin, senses = match.groups()
            entry = spellings[normalize_key(traditional)] = entries[normalize_key(simplified)]
            entry.flags |= 2 if pinyin[0].isupper() else 1
            entry.flags |= sum(4 << bit for bit, pattern in enumerate(SENSE_PATTERNS) if pattern.search(senses))
    nouns = {classes[tag] for tag in ("n", "nz", "l")}
    for word, entry in entries.items():
        if len(word) > 2 and (entry.word_class in nouns or entry.flags & 0b11000011 == 1):
            for index in range(1, len(word)):
                first, last = entries.get(word[:index]), entries.get(word[index:])
                if first and last and first.word_class and last.word_class and (len(word) == 3 or 1 < index < len(word) - 1):
                    first.first_count += 1
                    last.last_count += 1
    for spelling, entry in spellings.items():
        if not entries[spelling].flags:  # it is not a simplified word too
            entries[spelling] = entry
    return np.asarray(np.load(vocabulary / "vectors"), np.float32)


def add_usages(entries: dict[str, Entry], language: str, vectors: NDArray[np.int8]) -> NDArray[np.int8]:
    """Set the usages of the labelled words, and return each vector's probability of each usage."""
    lines = (Path(__file__).parent / "labels" / f"{language}.words").read_text(encoding="utf-8").splitlines()[1:]
    usages = dict.fromkeys(range(0, len(vectors), 6), 0)  # by row; most words have no usage
    for usage, line in enumerate(lines, 1):
        for word in line.split()[1:]:
            entry = entries[normalize_key(word)]
            entry.usage = entry.usage or usage
            if entry.vector:
                usages[entry.vector - 1] = entry.usage
    model = LogisticRegression(C=3, class_weight="balanced", max_iter=300).fit(vectors[list(usages)] / VECTOR_NORM, list(usages.values()))
    return np.asarray(model.predict_proba(vectors / VECTOR_NORM) * 127, np.int8)


def pack_counts(entry: Entry) -> int:
    """Return the two compound counts as 4-bit logarithms."""
    first, last = (min(15, round(1.5 * math.log2(1 + count))) for count in (entry.first_count, entry.last_count))
    return first << 4 | last


def write_lexicon(language: str, data: Path, model: Path, output: Path) -> None:
    entries: dict[str, Entry] = defaultdict(Entry)
    vectors = {"en": add_english, "zh": add_chinese}[language](entries, data, next(model.rglob("key2row")).parent)
    components = reduce_vectors(vectors)
    if output.exists() and len(previous := read_vectors(output)[1:, :COMPONENT_COUNT]) == len(components):
        # A component's sign depends on the LAPACK build. Keeping it keeps valid the models that read the previous lexicon.
        components[:, (previous * components).sum(axis=0) < 0] *= -1
    columns = np.hstack([components, add_usages(entries, language, components)])
    rows = {
        zlib.crc32(key.encode()): (entry.vector, entry.flags, entry.word_class, entry.usage, pack_counts(entry))
        for key, entry in entries.items()
    }
    table = np.array([(key, *rows[key]) for key in sorted(rows)], ENTRY_TYPE)
    output.write_bytes(len(table).to_bytes(4, "little") + table.tobytes() + columns.tobytes())
    print(f"{output}: {len(table)} entries, {len(vectors)} vectors")


if __name__ == "__main__":
    write_lexicon(sys.argv[1], *map(Path, sys.argv[2:5]))
