"""Write internal/mining/alignment/dictionary.txt.gz from CC-CEDICT.

Usage: bilingual_dictionary.py CEDICT.txt.gz OUTPUT.txt.gz

Each output line is a Chinese word, a tab, and the distinct content words of its short English senses.
"""

import gzip
import re
import sys
from pathlib import Path

MAX_CHARACTER_COUNT = 4
MAX_SENSE_WORD_COUNT = 4
ENTRY_PATTERN = re.compile(r"(\S+) (\S+) \[.*?\] /(.*)/")
CROSS_REFERENCE_PATTERN = re.compile(r"\[|^(surname|classifier|variant|see|used in)\b")
STOP_WORD_PATTERN = re.compile(r"a|an|the|to|of|in|on|at|for|by|with|and|or|be|is|as|sb|sth|one|oneself|s|etc|esp|lit|fig")


def extract_words(senses: str) -> list[str]:
    """Return the content words of the senses that are translations rather than explanations."""
    words = []
    for sense in re.split(r"[/;]", re.sub(r"\(.*?\)", "", senses)):
        sense_words = re.findall(r"[a-z]+", sense.split(",")[0].lower())
        if len(sense_words) <= MAX_SENSE_WORD_COUNT and not CROSS_REFERENCE_PATTERN.search(sense.strip()):
            words += [word for word in sense_words if not STOP_WORD_PATTERN.fullmatch(word)]
    return words


def write_dictionary(cedict_path: Path, output_path: Path) -> None:
    """Write the entries of both scripts, sorted by word."""
    translations: dict[str, dict[str, None]] = {}
    for line in gzip.decompress(cedict_path.read_bytes()).decode().splitlines():
        if (match := ENTRY_PATTERN.match(line)) and len(match[1]) <= MAX_CHARACTER_COUNT and not match[1].isascii():
            for word in (match[1], match[2]):
                translations.setdefault(word, {}).update(dict.fromkeys(extract_words(match[3])))
    lines = [f"{word}\t{' '.join(words)}\n" for word, words in sorted(translations.items()) if words]
    output_path.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    write_dictionary(Path(sys.argv[1]), Path(sys.argv[2]))
