"""Importing 100,000 suppliers from the command line, then searching them."""

import csv
import os
import random
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bench.rig import row, spread, timed
from itinerary.config import Settings
from itinerary.store import suppliers
from itinerary.store.opening import open_database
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


def measure():
    with tempfile.TemporaryDirectory() as folder:
        path, data_dir = Path(folder, "suppliers.csv"), Path(folder, "data")
        with path.open("w", encoding="utf-8", newline="") as file:
            rows = made_up_rows(random.Random(1))
            writer = csv.DictWriter(file, first := next(rows))
            writer.writeheader()
            writer.writerow(first)
            writer.writerows(rows)
        started = time.perf_counter()
        command = [*ITINERARY, "catalog", "import", path]
        importing = subprocess.Popen(command, env=environment(data_dir=data_dir), stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(importing.pid, 0)
        assert status == 0, "the import failed"
        cost = f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB"
        row(f"Import of {ROWS:,} CSV rows", f"{time.perf_counter() - started:.1f} s ({cost})")

        with closing(open_database(Settings(data_dir=data_dir))) as db:
            texts = ["", "pool", "no such thing", "99999", "baco ve", "vegan portugal", first["city"]] * 5
            searches = [timed(db.read, suppliers.search, text, kind) for text in texts for kind in ("", "hotel")]
            row("Catalog search", spread(searches, 0.5, 0.95))
            row("One city's suppliers", spread([timed(db.read, suppliers.in_city, first["city"]) for _ in texts], 0.5))
            row("All cities", spread([timed(db.read, suppliers.cities) for _ in texts], 0.5))
