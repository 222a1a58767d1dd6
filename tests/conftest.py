import os
import signal

import pytest

os.environ["MPLBACKEND"] = "Agg"
pytest.register_assert_rewrite("reference")


def pytest_sessionstart():
    # A shell's background job ignores Ctrl-C, and the tests that send it would then run for hours.
    signal.signal(signal.SIGINT, signal.default_int_handler)
