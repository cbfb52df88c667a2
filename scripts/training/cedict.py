"""Build the Chinese word list and character table from CC-CEDICT.

    cedict.py DATA_DIRECTORY internal/nlp/lang/zh

words.txt has every word of two characters or more. Those that the analyzer should rejoin carry a tag class.
"""

import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

ENTRY = re.compile(r"([\u3400-\u9fff]+) ([\u3400-\u9fff]+) \[(.*?)\] /(.*)/")
MAX_COMPOUND_LENGTH = 4
# Two adjacent words of which one is among these rarely mean the dictionary word that they spell: 个 人, 的 话.
GRAMMATICAL_CHARACTERS = set(
    "的了着过是在有不没也都就还又再才很最更和与或而把被将对从到为以于之其这那该各每个"
    "些们我你他她它上下中里内外前后时来去会能要可得地所等一二两三四五六七八九十"
)
# A word that GSD splits more often than this stays split, since the parser has learned its parts.
MAX_SPLIT_COUNT = 30
# Neither treebank has these, and the tagger would take them for nouns.
STATISTICAL_ADVERBS = ("同比", "环比")
MARGINAL_RATIO = 20
CLASS_BY_TAG = {"AD": "d", "P": "p", "CS": "c", "CC": "c"}

Sentence = list[list[str]]


def read_compressed(path: Path) -> str:
    return subprocess.run(["zstd", "-dc", str(path)], check=True, capture_output=True).stdout.decode()


def read_treebank(path: Path) -> Iterator[Sentence]:
    for block in read_compressed(path).split("\n\n"):
        yield [row for row in (line.split("\t") for line in block.split("\n")) if row[0].isdigit()]


def count_usage(path: Path, words: set[str]) -> tuple[dict[str, Counter[str]], Counter[str]]:
    """Return the fine tags of each word's whole occurrences, and the number of its split occurrences."""
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    split_counts: Counter[str] = Counter()
    for sentence in read_treebank(path):
        for start, row in enumerate(sentence):
            text = row[1]
            tags[text][row[4]] += 1
            for following in sentence[start + 1 : start + MAX_COMPOUND_LENGTH]:
                text += following[1]
                if text in words and following[4] not in ("SFN", "SFV", "SFA") and row[4] not in ("PFA", "PFN"):
                    split_counts[text] += 1
    return tags, split_counts


def classify_compounds(senses: dict[str, str], treebanks: Path) -> dict[str, str]:
    """Return the tag class of each word that the analyzer should rejoin."""
    gsd_tags, gsd_splits = count_usage(treebanks / "gsdsimp-train.conllu.zst", set(senses))
    gcdt_tags, gcdt_splits = count_usage(treebanks / "gcdt.conllu.zst", set(senses))
    classes = {}
    for word, sense in senses.items():
        if len(word) == MAX_COMPOUND_LENGTH and "idiom" in sense:
            classes[word] = "i"
        if len(word) == 3 and word[1] == "不" and not GRAMMATICAL_CHARACTERS & {word[0]}:  # 差不多, 了不起
            classes[word] = "i"
            continue
        if len(word) >= MAX_COMPOUND_LENGTH or gsd_splits[word] > MAX_SPLIT_COUNT:
            continue
        tag_class = next((CLASS_BY_TAG.get(tag) for tag, _ in gcdt_tags[word].most_common(1)), None)
        if gsd_splits[word] > gsd_tags[word].total():
            # GSD's convention is overridden only for function words that GCDT never splits.
            if tag_class and not gcdt_splits[word]:
                classes[word] = tag_class
        elif gsd_splits[word] or gcdt_splits[word]:
            continue
        elif gcdt_tags[word] or not GRAMMATICAL_CHARACTERS & {word[0], word[-1]}:
            classes[word] = "*"
    return classes | dict.fromkeys(STATISTICAL_ADVERBS, "d")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    data_directory, output_directory = Path(sys.argv[1]) / "zh", Path(sys.argv[2])
    senses: dict[str, str] = defaultdict(str)
    simplified_forms: dict[str, Counter[str]] = defaultdict(Counter)
    for line in read_compressed(data_directory / "dictionaries/cc-cedict.txt.zst").splitlines():
        if match := ENTRY.match(line):
            traditional, simplified, _, sense = match.groups()
            for old, new in zip(traditional, simplified, strict=False):
                simplified_forms[old][new] += 1
            senses[simplified] += sense + "/"
    characters = {old: forms.most_common(1)[0][0] for old, forms in simplified_forms.items()}
    # A character that simplified text also uses (么, 著) is kept, unless that use is marginal.
    simplified_counts = Counter(character for word in senses for character in word)
    characters = {old: new for old, new in characters.items() if simplified_counts[old] * MARGINAL_RATIO < simplified_forms[old][new]}
    characters = {old: new for old, new in characters.items() if new not in characters}
    table = str.maketrans(characters)
    senses = {word.translate(table): sense for word, sense in senses.items() if len(word) > 1}
    classes = classify_compounds(senses, data_directory / "treebanks")
    lines = (f"{word}\t{classes[word]}\n" if word in classes else f"{word}\n" for word in sorted(senses))
    (output_directory / "words.txt").write_text("".join(lines), encoding="utf-8", newline="\n")
    pairs = (f"{old}{new}\n" for old, new in sorted(characters.items()))
    (output_directory / "characters.txt").write_text("".join(pairs), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
