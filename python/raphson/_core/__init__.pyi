levels: tuple[str, ...]
level: str
compiler: str
eigen_version: str
version: str
