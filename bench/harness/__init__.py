"""What a suite is made of. docs/benchmarks/README.md explains the method and how to add a suite."""

from harness.suite import Contender as Contender
from harness.suite import RContender as RContender
from harness.suite import Role as Role
from harness.suite import Suite as Suite
from harness.suite import Table as Table
from harness.suite import Workload as Workload
from harness.suite import ours as ours
from harness.timing import best_time as best_time
from harness.timing import format_seconds as format_seconds
