"""The benchmark's groups of measurements: main.py WORK [GROUP...]."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import corpora
import documents
from comparisons import measure_analyzers, measure_peers
from harness import SAMPLE_FRACTION, TERMS, Harness
from targets import measure_targets
from timing import COLUMNS, Rows, Timing, measure_median, print_table, time_command

LANGUAGES = ("zh", "en")


def measure_jobs(harness: Harness) -> Rows:
    yield ["job", "words", *COLUMNS]
    for language in LANGUAGES:
        corpus_files = harness.list_corpus(language)
        jobs: dict[str, list[object]] = {
            "the example": [f"examples/{language}"],
            "the example, on Prism": [f"examples/{language}", "--runner=prism"],
            "1 MB": [harness.prepare_input(language, megabytes=1)],
            "all": [*corpus_files],
            "all, on Prism": [*corpus_files, "--runner=prism"],
        }
        for label, arguments in jobs.items():
            timing = measure_median(partial(harness.run, *arguments))
            yield [f"{language}, {label}", f"{harness.read_word_count():,}", *timing.format_cells()]


def measure_formats(harness: Harness) -> Rows:
    yield ["`run --only terms` on 20 MB of text", *(f"{language}: {column}" for language in LANGUAGES for column in COLUMNS)]
    for kind in corpora.FORMATS:
        timings = [measure_median(partial(harness.run, harness.prepare_input(language, kind, 20), *TERMS)) for language in LANGUAGES]
        yield [kind, *(cell for timing in timings for cell in timing.format_cells())]


def measure_documents(harness: Harness) -> Rows:
    inputs = [(language, megabytes) for language in LANGUAGES for megabytes in (0.05, 4)]
    yield ["CPU s of `run --only terms`", *(f"{language}, {megabytes} MB of text" for language, megabytes in inputs), "peak MB"]
    for kind in ("txt", *documents.FORMATS):
        timings = [
            measure_median(partial(harness.run, harness.prepare_input(language, kind, megabytes), "--lang", language, *TERMS))
            for language, megabytes in inputs
        ]
        yield [kind, *(f"{timing.cpu:.2f}" for timing in timings), f"{max(timing.memory for timing in timings):,.0f}"]


def measure_commands(harness: Harness) -> Rows:
    yield ["command", "on", *COLUMNS]

    def measure_readers(label: str, *commands: str) -> Rows:
        """Each command reads the latest run."""
        for command in commands:
            name, *arguments = command.split()
            if name == "export":
                arguments += ["--to", str(harness.directory / "export")]
            yield [f"`{command}`", label, *measure_median(partial(harness.run_termsift, name, harness.out, *arguments)).format_cells()]

    sentence = harness.directory / "sentence.txt"
    for language, text in (("zh", "这台发动机的最大扭矩很大。"), ("en", "They strongly oppose the plan.")):
        sentence.write_text(text, encoding="utf-8")
        timing = measure_median(partial(harness.run_termsift, "analyze", sentence, "--lang", language))
        yield [f"`analyze --lang {language}`", "a sentence", *timing.format_cells()]
    readers = ["show", "show interest rate", "show rate", "show important --vs large", "concordance make a decision", "concordance the"]
    readers += [f"export --format {kind}" for kind in ("xlsx", "csv", "parquet", "tbx")]
    readers += ["export --list glossary --format tbx", "export --list keywords --format csv", "export --list collocations --format parquet"]
    for label, inputs in (("examples/en", [Path("examples/en")]), ("en", harness.list_corpus("en"))):
        harness.run(*inputs)
        yield from measure_readers(label, *readers)
    evaluation = partial(harness.run_termsift, "eval", "collocations", harness.out, "--gold", corpora.DATA / "en/collocations/gold.tsv")
    yield ["`eval collocations`", "en", *measure_median(evaluation).format_cells()]
    crawl = corpora.DATA / "en/free-text" if SAMPLE_FRACTION == 1 else harness.prepare_input("en")
    yield ["a refresh that adds `--web`, 22 million words", "en", *harness.refresh(*inputs, "--web", crawl).format_cells()]
    harness.run(*harness.list_corpus("zh"), *TERMS)
    yield from measure_readers("zh", "export --format jieba", "export --new-words --format ik", "concordance 学生")
    for label, path in (("examples/parallel", Path("examples/parallel")), ("Kubernetes", corpora.DATA / "parallel/kubernetes.jsonl.zst")):
        yield ["`run --lang en,zh`", label, *measure_median(partial(harness.run, path, "--lang", "en,zh")).format_cells()]
        yield from measure_readers(label, "export --list glossary --format tbx", "export --list equivalents --format csv")


def measure_parts(_: Harness) -> Rows:
    yield ["Go benchmark, one core", "speed"]
    packages = [f"./internal/{name}" for name in ("nlp/...", "corpus/...", "mining/pagecounts")]
    command = ["go", "test", "-run=^$", "-bench=^Benchmark(Analyze|Read|Crawl)$", "-cpu=1", "-benchtime=0.3s", *packages]
    for line in subprocess.check_output(command, text=True).splitlines():
        if line.startswith("Benchmark"):
            yield [line.split()[0].removeprefix("Benchmark"), " ".join(line.split()[-2:])]


def generate_corpus(harness: Harness, fraction: float, *shape: str) -> Path:
    """Returns generated Chinese text with that fraction of the term paper's words, in 21 files."""

    def write(directory: Path) -> None:
        size = [f"-words={808e6 * fraction * SAMPLE_FRACTION}", f"-pages={1.7e6 * fraction * SAMPLE_FRACTION}", "-files=21"]
        generator = harness.build_go_command("./scripts/scale", "scale")
        print(
            time_command(generator, *size, *shape, "-out", directory, corpora.DATA / "zh/sogou-more", keep_output=True).output,
            file=sys.stderr,
        )

    return harness.create_input(f"generated{fraction}{''.join(shape)}", write)


SCALE_COLUMNS = ["generated Chinese, `--only terms`", "words", *COLUMNS, "text MB", "`work/` MB"]


def format_scale_row(harness: Harness, label: str, text_directory: Path, timing: Timing) -> list[str]:
    sizes = [f"{sum(f.stat().st_size for f in path.rglob('*')) / 1e6:,.0f}" for path in (text_directory, harness.out / "work")]
    return [label, f"{harness.read_word_count():,}", *timing.format_cells(), *sizes]


def measure_scale(harness: Harness) -> Rows:
    """Runs the term paper's number of words once, and then adds a file with 5% more."""
    yield SCALE_COLUMNS
    *old_files, new_file = sorted(generate_corpus(harness, 1.05).iterdir())
    crawl = harness.link_crawl(old_files)
    yield format_scale_row(harness, "the paper's size", crawl, harness.run(crawl, *TERMS))
    (crawl / new_file.name).hardlink_to(new_file)
    yield format_scale_row(harness, "a refresh with 5% more", crawl, harness.refresh(crawl, *TERMS))


def measure_shapes(harness: Harness) -> Rows:
    """Runs a tenth of the term paper's number of words once in each configuration."""
    yield SCALE_COLUMNS
    cases: list[tuple[str, list[str], list[list[str]]]] = [
        ("a tenth", [], [[], ["--memory=512MB"], ["--memory=256MB"]]),
        ("a tenth, in one `.gz`", [], [[], ["--threads=1"]]),
        ("a tenth, in 500 domains", ["-domains=500"], [[]]),
        ("a tenth, with 99% in one domain", ["-largest=0.99"], [[]]),
    ]
    for label, shape, runs in cases:
        directory = generate_corpus(harness, 0.1, *shape)
        for flags in runs:
            timing = harness.run(corpora.write_gzip(directory) if ".gz" in label else directory, *TERMS, *flags)
            yield format_scale_row(harness, " ".join([label, *flags]), directory, timing)


DEFAULT_GROUPS = [
    measure_targets,
    measure_analyzers,
    measure_peers,
    measure_jobs,
    measure_formats,
    measure_documents,
    measure_commands,
    measure_parts,
]
GROUPS = {group.__name__.removeprefix("measure_"): group for group in (*DEFAULT_GROUPS, measure_scale, measure_shapes)}

if __name__ == "__main__":
    names = sys.argv[2:] or list(GROUPS)[: len(DEFAULT_GROUPS)]
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"unknown group {unknown.pop()}; expected one of {', '.join(GROUPS)}")
    harness = Harness(Path(sys.argv[1]).resolve())
    for name in names:
        rows = GROUPS[name](harness)
        print_table(next(rows), rows)
