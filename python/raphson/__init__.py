"""Fast, verified likelihood maximisation, curve fitting and survival regression."""

from raphson import _core
from raphson import models as models
from raphson._build_info import build_info as build_info
from raphson._outcome import ConvergenceWarning as ConvergenceWarning
from raphson._outcome import Outcome as Outcome
from raphson.compile import *
from raphson.optimize import *
from raphson.survival import *

__version__ = _core.version
