"""The benchmark's working directory, with its binaries and inputs."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import corpora
import documents
from corpora import Page
from timing import Timing, time_command

BASELINE_COMMIT = "3a8496b"
SAMPLE_FRACTION = float(os.environ.get("SAMPLE", "1"))
TERMS = ("--only", "terms")


@cache
def load_pages(language: str, megabytes: float = 0) -> list[Page]:
    """Returns a language's corpus, or a sample of that many megabytes."""
    if megabytes:
        return corpora.sample_pages(load_pages(language), megabytes * SAMPLE_FRACTION)
    return corpora.read_pages(corpora.list_files(language))[:: round(1 / SAMPLE_FRACTION)]


@dataclass
class Harness:
    directory: Path

    @property
    def out(self) -> Path:
        return self.directory / "out"

    def build_go_command(self, package: str, name: str, module: Path = Path()) -> Path:
        subprocess.run(["go", "build", "-o", self.directory / name, package], cwd=module, check=True)
        return self.directory / name

    @cached_property
    def termsift(self) -> Path:
        return Path(os.environ.get("TERMSIFT") or self.build_go_command("./cmd/termsift", "termsift"))

    @cached_property
    def baseline(self) -> Path:
        if path := os.environ.get("BASELINE"):
            return Path(path)
        source = self.directory / "baseline-source"
        source.mkdir(exist_ok=True)
        subprocess.run(["tar", "-x", "-C", source], input=subprocess.check_output(["git", "archive", BASELINE_COMMIT]), check=True)
        return self.build_go_command("./cmd/termsift", "baseline", source)

    @cached_property
    def jieba_rs(self) -> Path:
        manifest, target = Path(__file__).parent / "jieba-rs/Cargo.toml", self.directory / "cargo"
        subprocess.run(
            ["cargo", "build", "--quiet", "--release", "--locked", "--manifest-path", manifest, "--target-dir", target], check=True
        )
        return target / "release/jieba-peer"

    def create_input(self, name: str, write: Callable[[Path], object]) -> Path:
        """Returns the path of a cached input, and calls write if it does not exist."""
        path = self.directory / f"inputs-{SAMPLE_FRACTION}" / name
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            write(path)
        return path

    def prepare_input(self, language: str, kind: str = "jsonl", megabytes: float = 0) -> Path:
        write = (corpora.FORMATS | documents.FORMATS)[kind]
        return self.create_input(f"{language}-{megabytes}.{kind}", lambda path: write(path, load_pages(language, megabytes)))

    def list_corpus(self, language: str) -> list[Path]:
        return corpora.list_files(language) if SAMPLE_FRACTION == 1 else [self.prepare_input(language)]

    def link_crawl(self, files: list[Path]) -> Path:
        """Returns a directory with only these files, to which a refresh can add others."""
        crawl = self.directory / "crawl"
        shutil.rmtree(crawl, ignore_errors=True)
        crawl.mkdir()
        for path in files:
            (crawl / path.name).hardlink_to(path)
        return crawl

    def run_termsift(self, *arguments: object) -> Timing:
        return time_command(self.termsift, *arguments)

    def refresh(self, *arguments: object) -> Timing:
        return self.run_termsift("run", *arguments, "--out", self.out)

    def run(self, *arguments: object, binary: Path | None = None) -> Timing:
        shutil.rmtree(self.out, ignore_errors=True)
        return time_command(binary or self.termsift, "run", *arguments, "--out", self.out)

    def read_word_count(self) -> int:
        """Returns the word count in the latest run's manifest."""
        return int(json.loads((self.out / "latest/manifest.json").read_bytes())["corpus"]["words"])
