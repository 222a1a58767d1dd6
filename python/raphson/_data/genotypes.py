"""PLINK's genotype files, which pgenlib decodes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core.screen import Departures
from raphson._data.messages import counted, listing
from raphson._extras import require
from raphson._state import Check

MISSING_CALL = -9  # pgenlib's
_COMPANIONS = {".pgen": (".pvar", ".psam"), ".bed": (".bim", ".fam")}
_READ_BYTES = 2**26
_CACHED_BYTES = 2**21
_PROBES = 64


def texts(count: int) -> Check:
    """The check of a stored column of `Variants` that holds text."""
    return lambda value: (
        isinstance(value, np.ndarray) and value.shape == (count,) and set(map(type, value)) <= {str}
    )


class Variants(NamedTuple):
    """What a file says of each variant. `allele` is the one that is counted."""

    id: NDArray[np.object_]
    chromosome: NDArray[np.object_]
    position: NDArray[np.int64]
    allele: NDArray[np.object_]
    other_allele: NDArray[np.object_]


@dataclass(frozen=True, eq=False)
class Calls:
    """Some variants of a file, for some of its samples. Nothing is read until it is asked for."""

    path: Path
    shape: tuple[int, int]  # the file's samples and variants
    allele_offsets: NDArray[np.uintp] | None  # if some variants have more than two alleles
    variants: NDArray[np.uint32]
    samples: NDArray[np.uint32] | None = None  # ascending
    dosages: bool = False
    repeats: NDArray[np.intp] | None = None  # each row's place among those samples, if some have several rows
    probes: NDArray[np.int32] | None = None  # the calls that show the usual one, if not evenly spaced

    def __len__(self) -> int:
        return len(self.variants)

    def __getitem__(self, variants: Any) -> "Calls":
        return replace(self, variants=self.variants[variants])

    @property
    def rows(self) -> int:
        """The number of calls of each variant."""
        return self._decoded if self.repeats is None else len(self.repeats)

    @property
    def read_size(self) -> int:
        """How many variants are in one of `blocks`."""
        return max(self._fitting(_READ_BYTES), 16)

    def blocks(self) -> Iterator[NDArray[Any]]:
        """A row for each of a few variants, with `MISSING_CALL` for a gap. Each overwrites the last."""
        buffer = self._buffer(self.read_size)
        if len(self) == 0:
            yield np.empty((0, self.rows), buffer.dtype)
            return
        with self._open() as reader:
            yield from self._decode(reader, self.variants, buffer)

    def departures(self) -> Iterator[Departures]:
        """The carriers and the missing calls of some variants at a time. Each overwrites the last."""
        found = Departures(self.rows, MISSING_CALL, self.probes)
        for _ in self._append_to(found):
            if found.is_full():
                yield found
                found.clear()
        if len(found) > 0:
            yield found

    def read(self) -> NDArray[np.float32]:
        """All of them at once, with NaN for a gap."""
        return np.concatenate([with_nan(block) for block in self.blocks()])

    def identity(self) -> tuple[Any, ...]:
        """Equal only for the same calls of the same file."""
        status = self.path.stat()
        chosen = self.variants, self.samples, self.dosages, self.repeats
        return self.path.name, status.st_size, status.st_mtime_ns, *chosen

    @property
    def _decoded(self) -> int:
        return self.shape[0] if self.samples is None else len(self.samples)

    def _fitting(self, size: int) -> int:
        """How many variants fit in so many bytes."""
        return min(max(size // (max(self.rows, self._decoded) * (4 if self.dosages else 1)), 1), 2048)

    def _buffer(self, variants: int) -> NDArray[Any]:
        return np.empty((min(variants, len(self)), self._decoded), np.float32 if self.dosages else np.int8)

    def _open(self) -> Any:
        with _reading(self.path):
            return require("pgenlib", "genotypes").PgenReader(
                os.fsencode(self.path), *self.shape, self.samples, self.allele_offsets
            )

    def _decode(self, reader: Any, variants: Any, buffer: NDArray[Any]) -> Iterator[NDArray[Any]]:
        for first in range(0, len(variants), len(buffer)):
            some = np.ascontiguousarray(variants[first : first + len(buffer)], np.uint32)
            block = buffer[: len(some)]
            with _reading(self.path):
                (reader.read_dosages_list if self.dosages else reader.read_list)(some, block)
            yield block if self.repeats is None else block.take(self.repeats, axis=1)

    def _append_to(self, found: Departures) -> Iterator[None]:
        """Pauses after every few variants. One that the file keeps as a list is never expanded."""
        buffer, plain = self._buffer(self._fitting(_CACHED_BYTES)), not self.dosages and self.repeats is None
        with self._open() as reader, _reading(self.path):
            for listed, variants in groupby(self.variants.tolist(), lambda j: plain and reader.has_sparse(j)):
                if listed:
                    for j in variants:
                        found.append_sparse(*reader.read_sparse8(j))
                        yield
                else:
                    for block in self._decode(reader, list(variants), buffer):
                        found.append(block.T)
                        yield


def with_nan(block: NDArray[Any]) -> NDArray[np.float32]:
    """A block of calls, with NaN for a gap."""
    return np.where(block == MISSING_CALL, np.float32(np.nan), block)


@dataclass(frozen=True, eq=False, repr=False)
class Genotypes:
    """A PLINK file that `genotypes` has opened, to be the features of a `screen`.

    Attributes
    ----------
    samples : ndarray of str
        The samples' ids (IID), in the file's order.
    variants : named tuple of arrays
        Each variant's `id`, `chromosome`, `position`, counted `allele` and `other_allele`.
    """

    samples: NDArray[np.object_]
    variants: Variants
    _calls: Calls
    _ids: Any  # of the table's rows

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of samples and of variants."""
        return len(self.samples), len(self._calls)

    def select(self, variants: Any) -> "Genotypes":
        """Some of the variants: by their ids, their indices in this object, a mask or a slice."""
        chosen = _find_variants(variants, self.variants.id)
        described = Variants(*(column[chosen] for column in self.variants))
        return replace(self, variants=described, _calls=self._calls[chosen])

    def read(self) -> NDArray[np.float32]:
        """The counts, with a row for each of `samples`, a column for each variant, and NaN where missing."""
        return self._calls.read().T

    def __repr__(self) -> str:
        samples, variants = counted(self.shape[0], "sample"), counted(self.shape[1], "variant")
        return f"<Genotypes: {samples} and {variants} in {self._calls.path.name}>"


def genotypes(path: Any, *, ids: Any = None, variants: Any = None, dosages: bool | None = None) -> Genotypes:
    """Open a PLINK file, to `screen` its variants. It needs the "genotypes" extra.

    The ALT allele is counted: in a bed file that is allele 1, and of several it is the first. In a screen a
    missing call becomes the variant's mean.

    Parameters
    ----------
    path : str or path
        A bed file beside its bim and fam, or a pgen beside its pvar and psam. The ending may be left out.
    ids : str or array, optional
        The sample's id for each row of the screen's table: the name of a column of its `data`, or the ids
        themselves. By default it is a column named IID. Without one the rows are in the file's order.
    variants : list of str, indices, mask or slice, optional
        The variants to take; by default all.
    dosages : bool, optional
        Whether to read imputed dosages, and not hard calls. By default it does if a sample of the variants
        has any.

    Returns
    -------
    Genotypes
    """
    path, variants_path, samples_path = _find_files(Path(path).expanduser().absolute())
    samples = _read_samples(samples_path)
    described, offsets = _read_variants(variants_path)
    count = len(described.id)
    calls = Calls(path, (len(samples), count), offsets, np.arange(count, dtype=np.uint32))
    probes = calls[np.unique(np.linspace(0, count - 1, _PROBES).astype(int))]
    probes[-1:].read()  # a truncated file fails now, and not after hours
    if dosages is None:
        dosages = path.suffix == ".pgen" and not np.array_equal(
            probes.read(), replace(probes, dosages=True).read(), equal_nan=True
        )
    opened = Genotypes(samples, described, replace(calls, dosages=bool(dosages)), ids)
    return opened if variants is None else opened.select(variants)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        words = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        raise ValueError(
            f"{path} cannot be read: it is truncated or damaged, or does not go with its companion files. "
            f"pgenlib says: {words.strip()}"
        ) from None


def _find_files(path: Path) -> list[Path]:
    """The genotypes, their variants and their samples."""
    for ending, companions in _COMPANIONS.items():
        stem = str(path.with_suffix("") if path.suffix in (ending, *companions) else path)
        if (main := Path(stem + ending)).is_file():
            variants, samples = (Path(stem + companion) for companion in companions)
            if not variants.is_file() and (compressed := Path(f"{variants}.zst")).is_file():
                variants = compressed
            if absent := [file.name for file in (variants, samples) if not file.is_file()]:
                raise FileNotFoundError(f"{main} needs {' and '.join(absent)} in the same folder")
            return [main, variants, samples]
    raise FileNotFoundError(f"there is no PLINK bed or pgen file at {path}")


def _read_samples(path: Path) -> NDArray[np.object_]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    header = list(takewhile(lambda line: line.startswith("#") or not line.strip(), lines))
    column = int(not any(line.startswith("#IID") for line in header))
    if len(header) < len(lines):
        with suppress(ValueError):
            return np.loadtxt(lines[len(header) :], object, comments=None, usecols=column, ndmin=1)
    raise ValueError(f"{path} must have a line for each sample, with its id")


def _read_variants(path: Path) -> tuple[Variants, NDArray[np.uintp] | None]:
    with _reading(path), require("pgenlib", "genotypes").PvarReader(os.fsencode(path)) as reader:
        every = range(reader.get_variant_ct())

        def decode(values: Iterator[bytes]) -> NDArray[np.object_]:
            shared: dict[bytes, str] = {}  # most chromosomes and alleles repeat
            decoded = (shared.get(value) or shared.setdefault(value, value.decode()) for value in values)
            return np.fromiter(decoded, object, len(every))

        described = Variants(
            np.fromiter((reader.get_variant_id(j).decode() for j in every), object, len(every)),
            decode(map(reader.get_variant_chrom, every)),
            np.fromiter(map(reader.get_variant_pos, every), np.int64, len(every)),
            decode(reader.get_allele_code(j, 1) for j in every),
            decode(reader.get_allele_code(j, 0) for j in every),
        )
        return described, reader.get_allele_idx_offsets() if reader.get_max_allele_ct() > 2 else None


def _find_variants(wanted: Any, ids: NDArray[np.object_]) -> Any:
    if isinstance(wanted, slice):
        return wanted
    wanted = np.atleast_1d(wanted if hasattr(wanted, "__array__") or np.isscalar(wanted) else list(wanted))
    if wanted.dtype.kind in "biu" or wanted.size == 0:
        try:
            return np.arange(len(ids))[wanted if wanted.size else slice(0)]
        except IndexError as error:
            raise ValueError(f"variants does not fit the {counted(len(ids), 'variant')}: {error}") from None
    places: dict[str, list[int]] = {name: [] for name in wanted.tolist()}
    for j, name in enumerate(ids):
        if name in places:
            places[name].append(j)
    if absent := [name for name, found in places.items() if not found]:
        raise ValueError(f"the file has no variant {listing(absent)}")
    return [j for found in places.values() for j in found]
