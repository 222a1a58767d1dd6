"""Values in files, which stand in for them between Dask's tasks."""

import mmap
import pickle
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import numpy as np

_ALIGNMENT = 64
_TRAILER = 8  # bytes that say where a file's arrays end, and its pickle starts
_LEAST_MAPPED = 2**22  # a map takes a file descriptor, and a task may read many small files


class Folder:
    """A temporary folder, which can be deleted while the tasks of an interrupted fit still write to it."""

    def __init__(self, parent: str | None) -> None:
        if parent:
            Path(parent).mkdir(parents=True, exist_ok=True)
        self._outer = TemporaryDirectory("", "raphson-", parent, ignore_cleanup_errors=True)
        self.path = Path(self._outer.name, "open")
        self.path.mkdir()

    def close(self) -> None:
        """Delete it. Under another name, it can get no new files meanwhile."""
        with suppress(OSError):
            self.path.rename(self.path.with_name("closed"))
        self._outer.cleanup()


class File:
    """One value, whose arrays are read in place. If it is `fleeting`, reading it deletes it."""

    def __init__(self, folder: Path, chunks: Sequence[Any], fleeting: bool = False) -> None:
        self.path, self.fleeting = folder / uuid4().hex, fleeting
        with self.path.open("wb") as file:
            file.writelines(chunks)
            self.size = file.tell()

    def load(self) -> Any:
        """The value."""
        with self.path.open("rb") as file:
            if self.size < _LEAST_MAPPED:
                contents: Any = np.fromfile(file, np.uint8)
            else:
                contents = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if self.fleeting:
            remove(self.path)
        return decode(contents)


class Filed:
    """A value in a file; or a list of them, in which None stands for itself."""

    def __init__(self, files: Sequence[File | None]) -> None:
        self.files = files

    def __getitem__(self, position: int) -> "Filed | None":
        return None if (file := self.files[position]) is None else Filed([file])

    def __sizeof__(self) -> int:
        """By it Dask decides where a task runs, and how much a worker fetches at once."""
        return sum(file.size for file in self.files if file is not None)


def to_files(folder: Path, values: Sequence[Any], fleeting: bool = False) -> Filed:
    """Write each value."""
    return Filed([None if value is None else File(folder, _encode(value), fleeting) for value in values])


def loaded(value: Any) -> Any:
    """The value itself, if it is in a file."""
    return value.files[0].load() if isinstance(value, Filed) and value.files[0] is not None else value


def remove(path: Path) -> None:
    """Windows keeps a file that is mapped. That one goes with its folder."""
    with suppress(OSError):
        path.unlink()


def decode(contents: Any) -> Any:
    """The value in a file's contents."""
    view = memoryview(contents)
    pickled, spans = pickle.loads(view[int.from_bytes(view[-_TRAILER:]) : -_TRAILER])
    return pickle.loads(pickled, buffers=[view[start:end] for start, end in spans])


def _encode(value: Any) -> list[Any]:
    buffers: list[pickle.PickleBuffer] = []
    pickled = pickle.dumps(value, 5, buffer_callback=buffers.append)
    chunks: list[Any] = []
    spans, end = [], 0
    for cells in map(pickle.PickleBuffer.raw, buffers):
        padding = bytes(-len(cells) % _ALIGNMENT)
        chunks += [cells, padding]
        spans.append((end, end + len(cells)))
        end += len(cells) + len(padding)
    return [*chunks, pickle.dumps((pickled, spans)), end.to_bytes(_TRAILER)]
