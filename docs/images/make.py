"""Redraw the manual's pictures, by running the pages that save them: python docs/images/make.py"""

import contextlib
import re
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
from PIL import Image

IMAGES = Path(__file__).resolve().parent

plt.switch_backend("agg")
plt.rcParams["figure.figsize"] = 6.4, 3.8
with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    for page in sorted(IMAGES.parent.rglob("*.md")):
        if "savefig(" not in (text := page.read_text(encoding="utf-8")):
            continue
        exec("".join(re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)), {})
    for picture in Path().glob("*.png"):
        small = Image.open(picture).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
        small.save(IMAGES / picture, optimize=True)
