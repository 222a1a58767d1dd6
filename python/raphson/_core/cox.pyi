from raphson._core.regression import Model

class Cox(Model):
    def __init__(self, ties: int, firth: bool, /) -> None: ...
