"""The manual's examples run and print what it shows, and its reference is complete."""

import re
import runpy
from pathlib import Path

import pytest

import raphson as rp
import raphson.sklearn

ROOT = Path(__file__).parents[1]
MANUAL = runpy.run_path(str(ROOT / "docs/refresh.py"))
PAGES = [page for page in MANUAL["PAGES"] if MANUAL["EXAMPLE"].search(page.read_text(encoding="utf-8"))]


def words(output):
    """Without the numbers, whose last digits differ between processors."""
    return re.findall(r"[^\W\d]{2,}", output)


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
@pytest.mark.parametrize("page", [page.relative_to(ROOT).as_posix() for page in PAGES])
def test_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "import pgenlib" in (ROOT / page).read_text(encoding="utf-8"):
        pytest.importorskip("pgenlib", reason="pgenlib has no wheel for Windows")
    for example, printed in MANUAL["run"](ROOT / page):
        if example["shown"] is not None:
            assert words(printed) == words(example["shown"]), f"run: python docs/refresh.py {page}"


def test_the_reference_has_every_public_name():
    pages = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs/api").glob("*.md"))
    documented = set(re.findall(r"^::: .*\.(\w+)$", pages, re.MULTILINE))
    assert {*rp.__all__, *raphson.sklearn.__all__} <= documented
