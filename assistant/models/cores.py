"""How many cores this process may keep busy."""

import math
import os
from contextlib import suppress
from pathlib import Path

GROUPS = Path("/sys/fs/cgroup")
OWN_GROUP = Path("/proc/self/cgroup")


def usable_cores() -> int:
    """Threads beyond a container's or a service's quota would only spin it away."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, math.floor(min([cores or 1, *_quotas()])))


def _quotas() -> list[float]:
    """In cores, from this process's control group and those above it."""
    own, quotas = Path(), []
    with suppress(OSError):
        own = Path(OWN_GROUP.read_text().rpartition("0::/")[2].strip())
    for group in (own, *own.parents):
        with suppress(OSError, ValueError):  # "max" is no limit
            allowed_us, period_us = map(int, (GROUPS / group / "cpu.max").read_text().split())
            quotas.append(allowed_us / period_us)
    return quotas
