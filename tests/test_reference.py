import pytest

import reference


@pytest.mark.parametrize("area", reference.area_names())
def test_every_case_has_a_stored_answer(area):
    assert list(reference.cases(area)) == list(reference.expected(area)), "run tests/reference/generate.py"
