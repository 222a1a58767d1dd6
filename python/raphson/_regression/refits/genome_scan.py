"""The result of a screen of a genotype file."""

import csv
import gzip
from collections.abc import Mapping
from math import floor, isfinite
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays
from raphson._data.genotypes import Variants, texts
from raphson._data.numeric import Floats
from raphson._regression.refits.screen_result import Screening, ScreenResult
from raphson._state import Check, array

_TEXTS = "chromosome", "allele", "other_allele"
_NUMBERED = {"X": "23", "XY": "23", "PAR1": "23", "PAR2": "23", "Y": "24", "MT": "25", "M": "25"}
_WRITTEN_ROWS = 2**16


class GenomeScan(ScreenResult, kind="genome scan"):
    """A `ScreenResult` of the variants of a file, whose `names` are their ids.

    Attributes
    ----------
    chromosome, position : ndarray
    allele, other_allele : ndarray of str
        `coef` is the effect of one more copy of `allele`.
    frequency, missing_rate : ndarray
        The frequency of `allele` among the calls, and the fraction of calls that are missing, in the rows
        analysed.
    """

    def __init__(self, results: Arrays, how: Screening, variants: Variants) -> None:
        super().__init__(results, how, tuple(variants.id))
        self.chromosome, self.position = variants.chromosome, variants.position
        self.allele, self.other_allele = variants.allele, variants.other_allele
        self.frequency: Floats = results["mean"] / 2
        self.missing_rate: Floats = results["n_missing"] / max(how.rows, 1)

    def write(self, path: Any) -> None:
        """Write summary statistics in the GWAS Catalog's format, GWAS-SSF. A .gz file is compressed."""
        path, names = Path(path), self.names
        opener: Any = gzip.open if path.suffix == ".gz" else open
        with opener(path, "wt", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter="\t", lineterminator="\n")
            for first in range(0, max(len(self), 1), _WRITTEN_ROWS):
                part = slice(first, first + _WRITTEN_ROWS)
                bare = [name.removeprefix("chr") for name in self.chromosome[part]]
                finite = np.isfinite(self.se[part])  # under separation there is a p-value but no estimate
                columns = {
                    "chromosome": [_NUMBERED.get(name, name) for name in bare],
                    "base_pair_location": self.position[part].tolist(),
                    "effect_allele": self.allele[part],
                    "other_allele": self.other_allele[part],
                    "beta": _numbers(np.where(finite, self.coef[part], np.nan)),
                    "standard_error": _numbers(self.se[part]),
                    "effect_allele_frequency": _numbers(self.frequency[part]),
                    "p_value": map(_power_of_ten, self.log10_p[part].tolist()),
                    "rsid": [name if name.startswith("rs") else "#NA" for name in names[part]],
                    "n": self.n[part].tolist(),
                    "id": names[part],
                    "missing_rate": _numbers(self.missing_rate[part]),
                }
                if first == 0:
                    writer.writerow(columns)
                writer.writerows(zip(*columns.values(), strict=True))

    def _places(self) -> tuple[NDArray[Any] | None, NDArray[Any]]:
        return self.chromosome, self.position

    @classmethod
    def _fields(cls, state: Mapping[str, Any], fits: int) -> dict[str, Check]:
        numbers = {
            "position": array(fits, dtype=np.int64),
            "frequency": array(fits),
            "missing_rate": array(fits),
        }
        return super()._fields(state, fits) | dict.fromkeys(_TEXTS, texts(fits)) | numbers

    def _columns(self) -> Mapping[str, NDArray[Any]]:
        shown = "chromosome", "position", "allele", "other_allele", "frequency", "missing_rate"
        return {name: getattr(self, name) for name in shown} | dict(super()._columns())


def _numbers(values: Floats) -> list[str]:
    return [f"{value:.6g}" if isfinite(value) else "#NA" for value in values.tolist()]


def _power_of_ten(log10: float) -> str:
    """As text, which does not underflow."""
    if not isfinite(log10):
        return "#NA"
    return f"{10**log10:.6g}" if log10 > -300 else f"{10 ** (log10 - floor(log10)):.4f}e{floor(log10)}"
