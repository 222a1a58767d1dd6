"""Keeps each finished block of a batch in a folder, so that an interrupted batch can go on."""

import hashlib
import os
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np

from raphson import _core
from raphson._batch.job import Arrays, Job, Watch


@dataclass(frozen=True)
class Checkpointed:
    """A job whose blocks are filed under a digest of all that they depend on, so that none can be stale."""

    job: Job
    folder: Path
    key: str

    @classmethod
    def of(cls, job: Job, folder: Any, settings: Any) -> "Checkpointed":
        """`settings` determine the job: arrays and plain values, in tuples, dicts and dataclasses."""
        folder = Path(folder).expanduser().absolute()
        folder.mkdir(parents=True, exist_ok=True)
        return cls(job, folder, _digest((_core.version, settings)))

    def __call__(self, block: Any, first: int, threads: int, watch: Watch | None) -> Arrays:
        identity = block.identity() if hasattr(block, "identity") else block
        path = self.folder / f"{_digest((self.key, identity))}.npz"
        if path.exists():
            with np.load(path) as stored:
                return dict(stored)
        results = self.job(block, first, threads, watch)
        with NamedTemporaryFile(dir=self.folder, suffix=".part", delete=False) as file:
            np.savez(file, **results)  # type: ignore[arg-type]
            file.flush()
            os.fsync(file.fileno())
        try:
            os.replace(file.name, path)  # a block is there whole, or not at all
        except PermissionError:  # Windows replaces no open file
            if not path.exists():
                raise
            os.remove(file.name)  # another worker has filed the same block
        return results


def _digest(value: Any) -> str:
    if is_dataclass(value):
        value = type(value).__name__, [getattr(value, field.name) for field in fields(value)]
    if hasattr(value, "toarray"):
        value = value.toarray()
    if isinstance(value, np.ndarray):
        cells = hashlib.sha256(np.ascontiguousarray(value).data).hexdigest()
        value = value.shape, value.dtype.str, cells, getattr(value, "mask", None)
    if isinstance(value, dict):
        value = tuple(value.items())
    text = str(list(map(_digest, value))) if isinstance(value, tuple | list) else repr(value)
    return hashlib.sha256(text.encode()).hexdigest()[:32]
