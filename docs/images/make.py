"""Redraw the manual's pictures, by running the pages that save them: python docs/images/make.py"""

import contextlib
import re
from pathlib import Path

import matplotlib.pyplot as plt
from PIL import Image

IMAGES = Path(__file__).resolve().parent

plt.switch_backend("agg")
plt.rcParams["figure.figsize"] = 6.4, 3.8
with contextlib.chdir(IMAGES):
    for page in "tutorial.md", "plots.md":
        text = (IMAGES.parent / page).read_text(encoding="utf-8")
        exec("".join(re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)), {})
for picture in IMAGES.glob("*.png"):
    Image.open(picture).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE).save(picture, optimize=True)
