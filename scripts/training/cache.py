"""Caches the result of each slow step, so that a second run resumes where the first one stopped."""

import pickle
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def load_or_compute(path: Path, items: Iterable[T]) -> Iterator[T]:
    """Yield the items cached at path. items should be lazy: it is consumed only if the file is missing."""
    if not path.exists():
        partial = path.with_name(path.name + ".partial")
        with partial.open("wb") as out:
            for item in items:
                pickle.dump(item, out)
        partial.rename(path)
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)
