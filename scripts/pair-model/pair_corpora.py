"""Write the pair model's training corpus for each language.

pair_corpora.py DATA_DIRECTORY OUTPUT_DIRECTORY
"""

import json
import sys
from pathlib import Path

import zstandard

# A glob, the domain that its files form, and the stride with which their pages are sampled.
SOURCES = {
    "en": [
        ("free-text/wikipedia*", "wikipedia", 2),
        ("free-text/oanc-government*", "prose", 1),
        ("free-text/oanc-non-fiction*", "prose", 1),
        ("free-text/oanc-travel_guides*", "prose", 2),
        ("free-text/oanc-plos*", "prose", 1),
        ("textbooks/[eg]*", "prose", 1),
        ("textbooks/[ps][so]*", "prose", 1),
    ],
    "zh": [
        ("free-text/prc-laws*", "law", 3),
        ("free-text/kdconv*", "prose", 1),
        ("free-text/tidb*", "prose", 1),
        ("free-text/wikipedia*", "prose", 1),
        ("abstracts/*", "prose", 1),
    ],
}


def write_corpora(data: Path, output: Path) -> None:
    for language, sources in SOURCES.items():
        with (output / f"{language}.jsonl").open("w", encoding="utf-8") as corpus:
            for pattern, domain, stride in sources:
                for path in sorted((data / language).glob(pattern)):
                    with zstandard.open(path, "rt", encoding="utf-8") as file:
                        for line in list(file)[::stride]:
                            print(json.dumps({"domain": domain, "text": json.loads(line)["text"]}, ensure_ascii=False), file=corpus)


if __name__ == "__main__":
    write_corpora(Path(sys.argv[1]), Path(sys.argv[2]))
