"""Compares termsift with its peers: the analyzers' speed and accuracy, and whole jobs."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import corpora
import zstandard
from harness import BASELINE_COMMIT, Harness, load_pages
from timing import Rows, Timing, measure_median, time_command

PEERS_SCRIPT = Path(__file__).with_name("peers.py")
SCORER = Path("../shared/tools/score.py")
TREEBANKS = {"zh": "zh/treebanks/gsdsimp-test", "en": "en/treebanks/ewt-test"}
JIEBA_RS = "jieba-rs "  # the prefix of a peer that is followed by a mode of jieba-rs/src/main.rs

# The megabytes of text that each peer processes; 0 is the whole corpus.
SAMPLE_SIZES = {"jieba": 5, "spacy-zh": 0.2, "spacy-en": 0.2, "jate": 0.5, "pyate": 0.3, "nltk": 10}


def build_peer_command(harness: Harness, peer: str) -> list[object]:
    return [harness.jieba_rs, peer.removeprefix(JIEBA_RS)] if peer.startswith(JIEBA_RS) else [sys.executable, PEERS_SCRIPT, peer]


def compute_speed(language: str, timing: Timing, megabytes: float = 0) -> float:
    """Returns megabytes of text per CPU second."""
    return corpora.count_megabytes(load_pages(language, megabytes)) / timing.cpu


def measure_peer_speed(harness: Harness, language: str, peer: str) -> float:
    """A peer reports its own CPU time, which excludes its startup."""
    megabytes = SAMPLE_SIZES.get(peer, 0)
    path = harness.prepare_input(language, "txt" if peer.startswith(JIEBA_RS) else "jsonl", megabytes)

    def run_peer() -> Timing:
        timing = time_command(*build_peer_command(harness, peer), path, keep_output=True)
        timing.cpu = float(timing.output)
        return timing

    return compute_speed(language, measure_median(run_peer), megabytes)


def convert_to_conllu(output: str) -> str:
    """Converts lines of tab-separated words."""
    sentences = ([word for word in line.split("\t") if word.strip()] for line in output.split("\n"))
    return "\n".join("".join(f"{i}\t{word}\t_\t_\t_\t_\t0\t_\t_\t_\n" for i, word in enumerate(words, 1)) for words in sentences)


def score_analyzer(harness: Harness, language: str, command: list[object], is_peer: bool) -> list[str]:
    """Returns the F1 of words, tags and arcs. Only a peer's words are scored, since its tags and trees are not UD's."""
    compressed = corpora.DATA / f"{TREEBANKS[language]}.conllu.zst"
    gold = harness.create_input(f"{language}.conllu", lambda path: path.write_bytes(zstandard.open(compressed).read()))
    text, predicted = harness.directory / "treebank.txt", harness.directory / "predicted.conllu"
    text.write_bytes(subprocess.check_output([sys.executable, SCORER, "text", gold]))
    output = time_command(*command, text, *["--words"] * is_peer, keep_output=True).output
    predicted.write_text(convert_to_conllu(output) if is_peer else output, encoding="utf-8")
    scores = dict(
        pair.split("=") for pair in subprocess.check_output([sys.executable, SCORER, "analysis", gold, predicted], text=True).split()
    )
    names = ["words"] if is_peer else ["words", "tags"] if "--no-parse" in command else ["words", "tags", "las"]
    return [f"{float(scores[name]):.1f}" if name in names else "" for name in ("words", "tags", "las")]


def measure_analyzers(harness: Harness) -> Rows:
    yield ["text", "analyzer", "MB per CPU s", "F1 of words", "of tags", "LAS"]
    for language, peers in (("zh", ["jieba-rs tag", "jieba-rs tag-hmm", "jieba", "spacy-zh"]), ("en", ["spacy-en"])):
        for peer in peers:
            scores = score_analyzer(harness, language, build_peer_command(harness, peer), is_peer=True)
            yield [language, peer, f"{measure_peer_speed(harness, language, peer):.3g}", *scores]
        for flags in (["--no-parse"], []):
            for name, binary in ((BASELINE_COMMIT, harness.baseline), ("termsift", harness.termsift)):
                command: list[object] = [binary, "analyze", "--lang", language, *flags]
                timing = measure_median(partial(time_command, *command, harness.prepare_input(language, "txt", 30)))
                scores = score_analyzer(harness, language, command, is_peer=False)
                yield [language, " ".join([name, "analyze", *flags]), f"{compute_speed(language, timing, 30):.3g}", *scores]


def measure_peers(harness: Harness) -> Rows:
    """Each termsift job does at least its peers' work, and its startup is timed."""
    yield ["text", "peer", "its MB per CPU s", "termsift", "MB per CPU s", "times as fast"]
    for language, flags, peers in (
        ("zh", ["--only", "terms"], ["jieba-rs count", "jieba"]),
        ("zh", [], ["spacy-zh"]),
        ("en", ["--only", "terms"], ["jate", "pyate"]),
        ("en", ["--only", "collocations"], ["nltk"]),
        ("en", [], ["spacy-en"]),
    ):
        speed = compute_speed(language, measure_median(partial(harness.run, *harness.list_corpus(language), *flags)))
        for peer in peers:
            peer_speed = measure_peer_speed(harness, language, peer)
            yield [language, peer, f"{peer_speed:.3g}", f"`{' '.join(['run', *flags])}`", f"{speed:.3g}", f"{speed / peer_speed:.3g}"]
