from raphson._core.regression import Model

class Glm(Model):
    def __init__(self, family: str, link: str, firth: bool, /) -> None: ...
