"""Work on every core: on threads, and in worker processes once there is enough of it."""

from antecede.parallel.groups import in_groups
from antecede.parallel.threads import available_cores, ordered_map

__all__ = ["available_cores", "in_groups", "ordered_map"]
