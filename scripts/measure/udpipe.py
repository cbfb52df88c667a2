"""Trains UDPipe 1 on the shipped models' treebank, and scores it as scripts/measure/analysis scores ours.

    scripts/benchmark/python scripts/measure/udpipe.py zh|en WORK

WORK stores a checkpoint after each component, so an interrupted run resumes.
"""

import sys
from pathlib import Path

import zstandard
from ufal import udpipe

sys.path.append("../shared/tools")
import score

TREEBANKS = {"en": ("ewt-train", "ewt-test", "gum-dev"), "zh": ("gsdsimp-train", "gsdsimp-test")}
# Training options by component. English has twice the text, so its options are reduced to train in about 30
# minutes too.
COMPONENTS = {
    "zh": {"tokenizer": "epochs=20", "tagger": "", "parser": ""},
    "en": {
        "tokenizer": "epochs=20",
        "tagger": "iterations=8;use_xpostag=0;provide_xpostag=0;use_feats=0;provide_feats=0",
        "parser": "iterations=5",
    },
}


def decompress_treebank(language: str, name: str, work: Path) -> Path:
    with zstandard.open(f"../shared/data/{language}/treebanks/{name}.conllu.zst") as file:
        (work / name).write_bytes(file.read())
    return work / name


def read_sentences(treebank: Path) -> udpipe.Sentences:
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(treebank.read_text(encoding="utf-8"))
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    return sentences


def train_model(treebank: Path, components: dict[str, str]) -> Path:
    path = treebank
    for i, (component, options) in enumerate(components.items()):
        previous_path, path = path, treebank.with_suffix(f".{component}")
        if not path.exists():
            settings = [f"from_model=file:{previous_path}"] * i + [options] + ["none"] * (len(components) - i - 1)
            error = udpipe.ProcessingError()
            model = udpipe.Trainer.train("morphodita_parsito", read_sentences(treebank), udpipe.Sentences(), *settings, error)
            if error.occurred():
                sys.exit(error.message)
            path.write_bytes(model)
    return path


def compute_scores(model: Path, gold: Path) -> dict[str, float]:
    """UDPipe's affixes are joined by its own fine tags, as the treebank's are."""
    gold_sentences, output = score.gold_sentences(gold), gold.with_suffix(".udpipe")
    loaded = udpipe.Model.load(str(model))  # the pipeline keeps no reference to it
    pipeline = udpipe.Pipeline(loaded, "tokenize", "", "", "conllu")
    output.write_text(pipeline.process("\n\n".join(text for text, _ in gold_sentences)), encoding="utf-8")
    expected = score.facts([word for _, words in gold_sentences for word in words])
    actual = score.facts([word for _, words in score.read(output) for word in score.join_affixes(words)])
    return {name: 200 * len(expected[name] & actual[name]) / (len(expected[name]) + len(actual[name])) for name in expected}


def main(language: str, work: str) -> None:
    Path(work).mkdir(parents=True, exist_ok=True)
    training, *tests = (decompress_treebank(language, name, Path(work)) for name in TREEBANKS[language])
    model = train_model(training, COMPONENTS[language])
    for test in tests:
        print(test.name, *(f"{name}={value:.1f}" for name, value in compute_scores(model, test).items()))


if __name__ == "__main__":
    main(*sys.argv[1:])
