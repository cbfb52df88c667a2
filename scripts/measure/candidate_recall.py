"""Print the share of known multi-word terms that are candidates: the figures of docs/method.md.

    candidate_recall.py TERMSIFT WORK_DIRECTORY [en|zh]...

The terms are the textbooks' glossaries and the abstracts' keywords in ../shared/data, where the text has them
MIN_OCCURRENCES times or more. A Chinese keyword counts if it is a candidate of any length, since it has no spaces.
"""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

DATA_DIRECTORY = Path(__file__).resolve().parents[3] / "shared/data"
MIN_OCCURRENCES = 5


def read_records(path: Path) -> list[dict[str, Any]]:
    text = subprocess.run(["zstd", "-dc", str(path)], check=True, capture_output=True).stdout
    return [json.loads(line) for line in text.splitlines()]


def normalize_spelling(text: str) -> str:
    """Ignore case, punctuation, spaces and the plural -s."""
    return "".join(re.sub(r"(?<=\w\w)(ies|es|s|e|y)$", "", word) for word in re.findall(r"\w+", text.casefold()))


def read_candidates(run_directory: Path, domain: str) -> set[str]:
    candidates: set[str] = set()
    for path in run_directory.glob(f"*/{domain}.tsv"):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                forms = [row["key"], row.get("term", ""), *row.get("variants", "").split(" | ")]
                candidates.update(map(normalize_spelling, forms))
    return candidates


def print_recall(domain: str, terms: set[str], run_directory: Path) -> None:
    candidates = read_candidates(run_directory, domain)
    missing = sorted(term for term in terms if normalize_spelling(term) not in candidates)
    print(f"{domain}\t{len(terms)}\t{100 - 100 * len(missing) / len(terms):.1f}\t{' | '.join(missing)}")


def run_job(binary: str, language: str, inputs: dict[str, Path], output_directory: Path) -> Path:
    arguments = [f"{domain}={path}" for domain, path in inputs.items()]
    flags = ["--lang", language, "--only", "terms", "--top", "0", "--out", str(output_directory)]
    subprocess.run([binary, "run", *arguments, *flags], check=True, capture_output=True)
    return output_directory / "latest"


def measure_english(binary: str, output_directory: Path) -> None:
    inputs = {path.name.split(".")[0]: path for path in sorted(DATA_DIRECTORY.glob("en/textbooks/*.jsonl.zst"))}
    run_directory = run_job(binary, "en", inputs, output_directory)
    for domain, path in inputs.items():
        text = " ".join(re.findall(r"[\w'’-]+|\S", " ".join(record["text"] for record in read_records(path)).casefold()))
        glossary = (DATA_DIRECTORY / f"en/textbook-glossaries/{domain}.txt").read_text(encoding="utf-8").casefold()
        terms = {term for term in glossary.splitlines() if " " in term}
        print_recall(domain, {t for t in terms if text.count(f" {t} ") + text.count(f" {t}s ") >= MIN_OCCURRENCES}, run_directory)


def measure_chinese(binary: str, output_directory: Path) -> None:
    path = DATA_DIRECTORY / "zh/abstracts/csl.jsonl.zst"
    records = read_records(path)
    text = "\n".join(record["text"] for record in records)
    keywords = {keyword for record in records for keyword in record["keywords"] if len(keyword) > 2}
    terms = {keyword for keyword in keywords if text.count(keyword) >= MIN_OCCURRENCES}
    print_recall("abstracts", terms, run_job(binary, "zh", {"abstracts": path}, output_directory))


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    print("domain\tterms\trecall\tmissing")
    for language in sys.argv[3:] or ["en", "zh"]:
        {"en": measure_english, "zh": measure_chinese}[language](sys.argv[1], Path(sys.argv[2]) / language)


if __name__ == "__main__":
    main()
