"""Run the manual's examples, and rewrite the output and the pictures that it shows.

    python docs/refresh.py [page ...]

A `text` block that directly follows a `python` block is that block's output. A picture that an
example saves goes to docs/images.
"""

import contextlib
import io
import re
import sys
import tempfile
import textwrap
from pathlib import Path

import matplotlib.pyplot as plt
from PIL import Image

DOCS = Path(__file__).resolve().parent
PAGES = [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]
EXAMPLE = re.compile(
    r"^( *)```python *\n(?P<code>.*?)^\1``` *$(\n\n```text\n(?P<shown>.*?)^```$)?", re.MULTILINE | re.DOTALL
)


def run(page):
    """Each example's match in the page's text, with what it prints."""
    text, namespace = page.read_text(encoding="utf-8"), {"__name__": "__main__"}
    for example in EXAMPLE.finditer(text):
        # Padded, so that a traceback gives the page's own line numbers.
        code = "\n" * text.count("\n", 0, example.start("code")) + textwrap.dedent(example["code"])
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(compile(code, page, "exec"), namespace)
        yield example, re.sub(" +\n", "\n", printed.getvalue())
    plt.close("all")


def refresh(page):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        examples = list(run(page))
        for picture in Path().glob("*.png"):
            Image.open(picture).convert("RGB").save(DOCS / "images" / picture, optimize=True)
    text = page.read_text(encoding="utf-8")
    for example, printed in reversed(examples):
        fence = text.index("```", example.end("code")) + 3
        text = text[:fence] + (printed and f"\n\n```text\n{printed}```") + text[example.end() :]
    page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    plt.switch_backend("agg")
    plt.rcParams["figure.figsize"] = 6.4, 4
    for page in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
        refresh(page)
