"""Checks that pandas, LibreOffice and jieba read a run's exports with the values of its TSV tables.

Usage: read_exports.py RUN_DIRECTORY EXPORTS_DIRECTORY
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import jieba
import pandas as pd
from openpyxl.utils.escape import unescape

TEXT_COLUMNS = {"relation", "domain", "term", "key", "variants", "head", "dependent", "pos"}
TEXT_COLUMNS |= {"wording", "example", "source", "type", "headword", "abbreviation", "definition"}
# Without these, pandas takes the words "null" and "NA" for missing values, and "007" for 7.
READ_OPTIONS = {"keep_default_na": False, "dtype": dict.fromkeys(TEXT_COLUMNS, str)}
INVALID_XML_CHARS = r"[\x00-\x08\x0b\x0c\x0e-\x1f]"


def assert_tables_equal(description: str, actual: pd.DataFrame, expected: pd.DataFrame) -> None:
    def normalize_table(table: pd.DataFrame) -> pd.DataFrame:
        table = table.reset_index(drop=True).astype(object).fillna("")
        for name in set(table.columns) - TEXT_COLUMNS:
            table[name] = pd.to_numeric(table[name]).astype(float)
        return table

    pd.testing.assert_frame_equal(normalize_table(actual), normalize_table(expected), rtol=1e-12, obj=description)
    print(f"{description}: the same {len(expected)} rows")


def replace_text(table: pd.DataFrame, pattern: str, replacement: Any) -> pd.DataFrame:
    columns = TEXT_COLUMNS & set(table.columns)
    return table.assign(**{c: table[c].str.replace(pattern, replacement, regex=True) for c in columns})


def check_tables(stem: Path, expected: pd.DataFrame) -> None:
    name = stem.name
    assert_tables_equal(f"{name}, Parquet", pd.read_parquet(f"{stem}.parquet"), expected)
    escaped = replace_text(expected, r"^(\s*[=+\-@＝＋－＠])", r"'\1")
    assert_tables_equal(f"{name}, CSV", pd.read_csv(f"{stem}.csv", **READ_OPTIONS), escaped)

    # LibreOffice loads the workbook, evaluates whatever it parses as a formula, and saves it again.
    saved = stem.parent / "libreoffice"
    profile = f"-env:UserInstallation={(saved / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", str(saved)]
    subprocess.run(["soffice", profile, *convert, f"{stem}.xlsx"], check=True)
    expected = expected.drop(columns=["relation", "domain"], errors="ignore")
    expected = replace_text(expected, INVALID_XML_CHARS, "\ufffd")
    sheets = pd.concat(pd.read_excel(f"{stem}.xlsx", None, **READ_OPTIONS).values())
    # openpyxl leaves the format's _xHHHH_ escapes in a cell's own text.
    sheets = replace_text(sheets, r"_x005F_", lambda match: unescape(match[0]))
    assert_tables_equal(f"{name}, xlsx", sheets, expected)
    sheets = pd.read_excel(saved / f"{name}.xlsx", None, **READ_OPTIONS)
    assert_tables_equal(f"{name}, xlsx through LibreOffice", pd.concat(sheets.values()), expected)


def check_jieba(dictionary: Path, terms: pd.DataFrame) -> None:
    entries = dictionary.read_text(encoding="utf-8").splitlines()
    chinese = {term for term in terms["term"] if re.fullmatch("[一-鿕]+", term)}
    assert chinese and chinese <= set(entries), chinese - set(entries)
    jieba.initialize()
    before = dict(jieba.dt.FREQ)
    unsplit_before = sum(jieba.lcut(entry) == [entry] for entry in entries)
    jieba.load_userdict(str(dictionary))
    split = [entry for entry in entries if jieba.lcut(entry) != [entry]]
    assert not split, f"jieba splits {split}"
    lowered = [word for word, weight in before.items() if jieba.dt.FREQ[word] < weight]
    assert not lowered, f"the weights of {lowered} fell"
    assert unsplit_before < len(entries), "the dictionary changed no segmentation"
    print(f"jieba: all {len(entries)} entries unsplit, {unsplit_before} of them before")


def main(run: Path, exports: Path) -> None:
    def read_table(path: str, **labels: str) -> pd.DataFrame:
        table = pd.read_csv(run / path, sep="\t", **READ_OPTIONS)
        return table.assign(**labels)[[*labels, *table.columns]]

    manifest = json.loads((run / "manifest.json").read_text(encoding="utf-8"))
    terms = pd.concat(read_table(f"terms/{d['file']}.tsv", domain=d["name"]) for d in manifest["domains"])
    names = "obj amod advmod nsubj pred compound degree prep conj clf case complement".split()  # in the order of relations.Table
    relations = [name for name in names if name in manifest["corpus"]["pairs"]]
    pairs = pd.concat(read_table(f"collocations/{relation}.tsv", relation=relation, domain="") for relation in relations)
    assert len(terms) == sum(d["listed_terms"] for d in manifest["domains"])
    assert len(pairs) == sum(manifest["corpus"]["pairs"].values())
    check_tables(exports / "terms", terms)
    check_tables(exports / "collocations", pairs)
    if manifest["settings"]["lang"] == "zh":
        check_jieba(exports / "terms.jieba", terms)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
