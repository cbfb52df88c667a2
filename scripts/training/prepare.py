"""Writes the silver data, word list, and variants or lemmas for training a built-in model: prepare.py zh|en SHARED WORK."""

import sys
from collections.abc import Iterable
from pathlib import Path

import chinese
import chinese_words
import english
import english_words
import torch
from english_lemmas import generate_lemmas
from spacy_analysis import load_spacy_model
from teacher import repair_tree
from text import read_conllu, write_conllu


def write_table(path: Path, rows: Iterable[tuple[object, ...]]) -> None:
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")


def main(language: str, shared: Path, work: Path) -> None:
    torch.set_num_threads(1)
    silver = list(map(repair_tree, (chinese if language == "zh" else english).generate_silver(shared, work)))
    torch.manual_seed(1)
    if language == "zh":
        gold = [words for words, _ in chinese.load_treebank(shared, work, "train")]
        write_table(work / "zh-variants.tsv", chinese_words.load_variants().items())
        listed = list(chinese_words.build_word_list(gold + silver))
        write_table(work / "zh-words.tsv", listed)
        silver += list(chinese_words.substitute_listed_words(silver, listed))
    else:
        nlp, contexts = load_spacy_model("en"), english_words.Contexts(shared / "data/en/free-text")
        write_table(work / "en-lemmas.tsv", generate_lemmas(nlp, contexts.get_frequent_counts()))
        labeled = [*read_conllu(work / "ewt-train.conllu"), *silver]
        write_table(work / "en-words.tsv", english_words.build_word_list(nlp, contexts, labeled))
    write_conllu(work / f"{language}-silver.conllu", silver)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
