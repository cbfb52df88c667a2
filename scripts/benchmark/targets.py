"""Measures the speed targets: against the first release, of a refresh, and of two threads."""

from functools import partial
from pathlib import Path

import corpora
from harness import BASELINE_COMMIT, SAMPLE_FRACTION, TERMS, Harness
from timing import ROUND_COUNT, Rows, Timing, measure_alternately


def format_row(label: str, target: float, reference: list[Timing], measured: list[Timing], clock: str = "cpu") -> list[str]:
    """Reports the median of the rounds' ratios on clock ("cpu" or "wall"), with that round's times, and the ratios' range."""
    rounds = sorted(zip(reference, measured, strict=True), key=lambda pair: float(getattr(pair[0], clock) / getattr(pair[1], clock)))
    ratios = [getattr(first, clock) / getattr(second, clock) for first, second in rounds]
    middle = (len(rounds) - 1) // 2
    times = [f"{getattr(timing, clock):.1f} {clock.replace('cpu', 'CPU')} s" for timing in rounds[middle]]
    return [
        label,
        *times,
        f"{rounds[middle][1].memory:,.0f}",
        f"{ratios[middle]:.2f}",
        f"{ratios[0]:.2f} to {ratios[-1]:.2f}",
        f"{target:g}",
    ]


def write_crawl(directory: Path) -> None:
    """Splits all seven Sogou domains into old.jsonl and new.jsonl, which has 5% as many pages."""
    pages = corpora.read_pages(sorted(corpora.DATA.glob("zh/sogou*/*.zst")))[:: round(1 / SAMPLE_FRACTION)]
    directory.mkdir()
    (directory / "old.jsonl").write_bytes(corpora.encode_jsonl([page for i, page in enumerate(pages) if i % 21]))
    (directory / "new.jsonl").write_bytes(corpora.encode_jsonl(pages[::21]))


def measure_refresh(harness: Harness) -> Rows:
    source = harness.create_input("crawl", write_crawl)
    full_runs, refreshes, empty_refreshes = [], [], []
    for _ in range(ROUND_COUNT):
        crawl = harness.link_crawl([source / "old.jsonl"])
        harness.run(crawl)
        (crawl / "new.jsonl").hardlink_to(source / "new.jsonl")
        refreshes.append(harness.refresh(crawl))
        empty_refreshes.append(harness.refresh(crawl))
        full_runs.append(harness.run(crawl))
    yield format_row("a refresh with 5% new pages, against a full run", 6, full_runs, refreshes)
    yield [*format_row("a refresh with nothing new, against a full run", 0, full_runs, empty_refreshes)[:-1], ""]


def measure_targets(harness: Harness) -> Rows:
    yield ["job", "reference", "measured", "peak MB", "times as fast", "range", "target"]
    for language in ("zh", "en"):
        for name, flags, target in (("`--only terms`", TERMS, 2), ("default", (), 1.3)):
            run = partial(harness.run, *harness.list_corpus(language), *flags)
            baseline_runs, runs = measure_alternately(partial(run, binary=harness.baseline), run)
            yield format_row(f"{language}, {name}, against `{BASELINE_COMMIT}`", target, baseline_runs, runs)
    yield from measure_refresh(harness)
    for label, inputs in (("zh", harness.list_corpus("zh")), ("zh in one `.gz`", [harness.prepare_input("zh", "jsonl.gz")])):
        one_thread, two_threads = measure_alternately(*(partial(harness.run, *inputs, f"--threads={count}") for count in (1, 2)))
        yield format_row(f"{label}, two threads against one", 1.85, one_thread, two_threads, "wall")
