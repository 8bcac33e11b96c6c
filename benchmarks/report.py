"""How every benchmark prints its figures."""

import os
from collections.abc import Sequence

import numpy as np


def p95(values: Sequence[float]) -> float:
    return float(np.percentile(values, 95))


def print_spread(label: str, values: Sequence[float], unit: str = "ms") -> None:
    print(
        f"{label:<44} median {np.median(values):7.2f}  p95 {p95(values):7.2f}  "
        f"worst {max(values):7.2f} {unit}  (n={len(values)})"
    )


def print_verdict(target: str, met: bool) -> None:
    load = f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
    print(f"Target: {target}: {'met' if met else 'MISSED'} ({load})")
