"""Large catalogs, from the command line."""

import csv
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from bench.rig import example, row
from tests.services import ITINERARY, environment

ROWS = 100_000
SYLLABLES = ["ba", "co", "di", "fé", "gu", "ha", "ji", "ko", "lu", "ma", "no", "pe", "ri", "sa", "tu", "ve"]
TAGS = ["pool", "vegan", "museum", "family", "spa", "views"]


def made_up_rows(chance, count, city_count):
    def word(length):
        return "".join(chance.choices(SYLLABLES, k=length)).title()

    cities = [(word(4), chance.uniform(-50, 60), chance.uniform(-170, 170)) for _ in range(city_count)]
    for number in range(count):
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


def write_catalog(path, count=ROWS, city_count=2000):
    """Returns one of its cities."""
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = made_up_rows(random.Random(1), count, city_count)
        writer = csv.DictWriter(file, first := next(rows))
        writer.writeheader()
        writer.writerow(first)
        writer.writerows(rows)
    return first["city"]


def _run(measure, folder, *arguments):
    started, env = time.perf_counter(), environment(data_dir=Path(folder, "data"))
    command = subprocess.Popen([*ITINERARY, *arguments], env=env, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(command.pid, 0)
    assert status == 0, f"{measure} failed"
    row(measure, f"{time.perf_counter() - started:.1f} s, {usage.ru_maxrss / 1024:.0f} MB")


def measure():
    with tempfile.TemporaryDirectory() as folder:
        write_catalog(Path(folder, "suppliers.csv"))
        _run(f"Import of {ROWS:,} CSV rows", folder, "catalog", "import", "suppliers.csv")
        _run("Their export", folder, "catalog", "export", "-o", "again.csv")
        _run("Their backup", folder, "backup", "backup.sqlite3")
    for count in (1000, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            city = write_catalog(Path(folder, "suppliers.csv"), count, city_count=1)
            _run(f"Import of {count:,} CSV rows", folder, "catalog", "import", "suppliers.csv")
            for nights in (7, 60):
                brief = example("weekend-paris", destinations=[city], nights=nights)
                Path(folder, "brief.json").write_text(brief.model_dump_json())
                size = f"{nights} nights in a city of {count:,} suppliers"
                _run(f"`itinerary build`, {size}", folder, "build", "brief.json", "-o", "trip.xlsx")
