"""The manual's examples run, and its reference is complete."""

import re
import textwrap
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import raphson as rp

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^( *)```python *\n(?P<code>.*?)^\1``` *$", re.MULTILINE | re.DOTALL)


def blocks(page):
    """The page's blocks, each padded so that a traceback gives the page's own line numbers."""
    text = page.read_text(encoding="utf-8")
    return [
        "\n" * text.count("\n", 0, block.start("code")) + textwrap.dedent(block["code"])
        for block in BLOCK.finditer(text)
    ]


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
@pytest.mark.parametrize("page", [page.relative_to(ROOT).as_posix() for page in PAGES if blocks(page)])
def test_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for code in blocks(ROOT / page):
        if "import pgenlib" in code:
            pytest.importorskip("pgenlib", reason="pgenlib has no wheel for Windows")
        exec(compile(code, ROOT / page, "exec"), namespace)
    plt.close("all")


def test_the_reference_has_every_public_name():
    pages = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs/api").glob("*.md"))
    assert set(rp.__all__) <= set(re.findall(r"^::: .*\.(\w+)$", pages, re.MULTILINE))
