from raphson._core.tape import Tape

def as_native(tape: Tape, scalar: bool, /) -> object:
    """A capsule that returns the one output if `scalar`, and else writes them all."""
