"""The benchmark's inputs, in each format. They are disjoint from the models' training data and the PGO profile's inputs."""

import bz2
import csv
import gzip
import html
import json
from collections.abc import Callable, Iterable
from pathlib import Path

import pyarrow
import pyarrow.parquet
import zstandard

DATA = Path("../shared/data")
Page = dict[str, str]


def list_files(language: str) -> list[Path]:
    directory = DATA / {"zh": "zh/sogou-more", "en": "en/news"}[language]
    return [path for path in sorted(directory.glob("*.zst")) if not path.name.startswith("elections")]


def read_pages(paths: Iterable[Path]) -> list[Page]:
    pages = []
    for path in paths:
        with zstandard.open(path, "rt", encoding="utf-8", newline="\n") as file:
            pages += [{"domain": page["domain"], "text": page["text"]} for page in map(json.loads, file)]
    return pages


def count_megabytes(pages: list[Page]) -> float:
    return sum(len(page["text"].encode()) for page in pages) / 1e6


def sample_pages(pages: list[Page], size: float) -> list[Page]:
    """Returns evenly spaced pages with about `size` megabytes of text."""
    return pages[:: max(1, round(count_megabytes(pages) / size))]


def encode_jsonl(pages: list[Page]) -> bytes:
    return "".join(json.dumps(page, ensure_ascii=False) + "\n" for page in pages).encode()


def write_gzip(directory: Path) -> Path:
    """Concatenates the directory's JSON Lines files into one gzip file."""
    path = directory.with_name(f"{directory.name}.jsonl.gz")
    if not path.exists():
        path.write_bytes(gzip.compress(b"".join(file.read_bytes() for file in sorted(directory.iterdir())), 1))
    return path


def encode_html(page: Page) -> bytes:
    body = "".join(f"<p>{html.escape(line)}</p>" for line in page["text"].split("\n"))
    return f'<!doctype html><meta charset="utf-8"><nav><a href="/">Home</a></nav><article>{body}</article>'.encode()


def encode_warc(kind: str, media: str, bodies: Iterable[bytes]) -> bytes:
    head = "WARC/1.0\r\nWARC-Type: {}\r\nWARC-Target-URI: https://example.com/{}\r\nContent-Type: {}\r\nContent-Length: {}\r\n\r\n"
    return b"".join(head.format(kind, i, media, len(body)).encode() + body + b"\r\n\r\n" for i, body in enumerate(bodies))


def encode_responses(pages: list[Page]) -> bytes:
    bodies = (b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + encode_html(page) for page in pages)
    return encode_warc("response", "application/http; msgtype=response", bodies)


def encode_sogou(pages: list[Page]) -> bytes:
    doc = "<doc>\n<url>http://example.com/{0}</url>\n<docno>{0}</docno>\n<content>{1}</content>\n</doc>\n"
    return "".join(doc.format(i, page["text"]) for i, page in enumerate(pages)).encode("gb18030")


def write_csv(path: Path, pages: list[Page]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["domain", "text"], *(page.values() for page in pages)])


def write_parquet(path: Path, pages: list[Page]) -> None:
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(pages), path, row_group_size=1000)


Writer = Callable[[Path, list[Page]], object]


def make_single_file_writer(encode: Callable[[list[Page]], bytes]) -> Writer:
    return lambda path, pages: path.write_bytes(encode(pages))


def make_per_page_writer(suffix: str, encode: Callable[[Page], bytes]) -> Writer:
    def write(directory: Path, pages: list[Page]) -> None:
        directory.mkdir()
        for i, page in enumerate(pages):
            (directory / f"{i}{suffix}").write_bytes(encode(page))

    return write


FORMATS: dict[str, Writer] = {
    "jsonl": make_single_file_writer(encode_jsonl),
    "jsonl.gz": make_single_file_writer(lambda pages: gzip.compress(encode_jsonl(pages), 6)),
    "jsonl.zst": make_single_file_writer(lambda pages: zstandard.compress(encode_jsonl(pages))),
    "jsonl.bz2": make_single_file_writer(lambda pages: bz2.compress(encode_jsonl(pages))),
    "csv": write_csv,
    "parquet": write_parquet,
    "wet": make_single_file_writer(lambda pages: encode_warc("conversion", "text/plain", (page["text"].encode() for page in pages))),
    "warc": make_single_file_writer(encode_responses),
    "sogou.xml": make_single_file_writer(encode_sogou),
    "txt": make_single_file_writer(lambda pages: "\n\n".join(page["text"] for page in pages).encode()),
    "text-files": make_per_page_writer(".txt", lambda page: page["text"].encode()),
    "markdown-files": make_per_page_writer(".md", lambda page: page["text"].encode()),
    "html-files": make_per_page_writer(".html", encode_html),
}
