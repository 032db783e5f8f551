"""`carioca audit` of the logs that take it longest, at the size limit."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support import hostile_logs

RUNS = 3
LOGS = {
    "only_pauses": hostile_logs.only_pauses,
    "only_junk": hostile_logs.only_junk,
    "everything": hostile_logs.everything,
}


def cpu_seconds(path):
    command = [sys.executable, "-m", "carioca_client", "audit", path]
    environment = os.environ | {"CARIOCA_HOME": str(path.parent)}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure():
    figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, make in LOGS.items():
            path = Path(scratch, f"{name}.carioca")
            figures[f"{name}_mib"] = path.write_bytes(make()) / 2**20
            figures[f"{name}_s"] = statistics.median(cpu_seconds(path) for _ in range(RUNS))
    return figures
