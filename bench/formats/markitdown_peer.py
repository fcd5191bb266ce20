"""Converts the files named on stdin, and prints each one's Markdown and median times as JSON."""

import json
import sys
import time
from statistics import median

from markitdown import MarkItDown

converter = MarkItDown()
results = []
for path in json.load(sys.stdin):
    walls, cpus = [], []
    try:
        for _ in range(int(sys.argv[1])):
            wall, cpu = time.perf_counter(), time.process_time()
            text = converter.convert_local(path).markdown
            walls.append(time.perf_counter() - wall)
            cpus.append(time.process_time() - cpu)
        results.append({"text": text, "wall": median(walls) * 1000, "cpu": median(cpus) * 1000})
    except Exception:
        results.append({})
json.dump(results, sys.stdout)
