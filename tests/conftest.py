import os

import pytest

os.environ["MPLBACKEND"] = "Agg"
pytest.register_assert_rewrite("reference")
