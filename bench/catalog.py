"""Importing 100,000 suppliers from the command line."""

import csv
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from bench.rig import row
from tests.services import ITINERARY, environment

ROWS = 100_000
SYLLABLES = ["ba", "co", "di", "fé", "gu", "ha", "ji", "ko", "lu", "ma", "no", "pe", "ri", "sa", "tu", "ve"]
TAGS = ["pool", "vegan", "museum", "family", "spa", "views"]


def made_up_rows(chance):
    def word(length):
        return "".join(chance.choices(SYLLABLES, k=length)).title()

    cities = [(word(4), chance.uniform(-50, 60), chance.uniform(-170, 170)) for _ in range(2000)]
    for number in range(ROWS):
        city, latitude, longitude = chance.choice(cities)
        yield {
            "kind": chance.choice(["hotel", "restaurant", "activity"]),
            "name": f"{word(3)} {number}",
            "city": city,
            "country": "Portugal",
            "price": f"{chance.uniform(5, 400):.2f}",
            "currency": "EUR",
            "hours": f"Tue-Sun {chance.randint(8, 11)}-{chance.randint(17, 23)}",
            "tags": ";".join(chance.sample(TAGS, 2)),
            "rating": round(chance.uniform(2, 5), 1),
            "latitude": round(latitude + chance.random() / 20, 5),
            "longitude": round(longitude + chance.random() / 20, 5),
            "address": f"{number % 200} {word(3)} Street",
            "description": "A quiet place near the old square.",
        }


def write_catalog(path):
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = made_up_rows(random.Random(1))
        writer = csv.DictWriter(file, first := next(rows))
        writer.writeheader()
        writer.writerow(first)
        writer.writerows(rows)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        path, data_dir = Path(folder, "suppliers.csv"), Path(folder, "data")
        write_catalog(path)
        started = time.perf_counter()
        command = [*ITINERARY, "catalog", "import", path]
        importing = subprocess.Popen(command, env=environment(data_dir=data_dir), stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(importing.pid, 0)
        assert status == 0, "the import failed"
        cost = f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB"
        row(f"Import of {ROWS:,} CSV rows", f"{time.perf_counter() - started:.1f} s ({cost})")
