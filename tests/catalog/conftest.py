import io
from dataclasses import dataclass

import pytest
from openpyxl import Workbook

from itinerary.catalog import importing, uploads
from itinerary.catalog.options import Options
from itinerary.store import agents, imports, suppliers
from tests.conftest import finish_jobs


def workbook(edit=lambda book: None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


@dataclass
class Catalog:
    runtime: object

    def start(self, data, file_name="suppliers.csv", **options):
        db = self.runtime.db
        agent_id = db.write(agents.built_in).id
        import_id = uploads.store(db, agent_id, data.encode() if isinstance(data, str) else data, file_name)
        uploads.start(self.runtime, import_id, agent_id, Options(**options))
        return self.record(import_id)

    def add(self, data, file_name="suppliers.csv", **options):
        """Imports a file through the real job, and returns the import's row."""
        started = self.start(data, file_name, **options)
        finish_jobs(self.runtime)
        return self.record(started.id)

    def record(self, import_id):
        return self.runtime.db.read(imports.get, import_id)

    def problems(self, record):
        return [str(problem) for problem in self.runtime.db.read(imports.problems, record.id)]

    def all(self):
        return self.runtime.db.read(suppliers.get_many, self.runtime.db.read(suppliers.all_ids))

    def __getitem__(self, name):
        (found,) = [supplier for supplier in self.all() if supplier.name == name]
        return found


@pytest.fixture
def catalog(runtime, monkeypatch):
    monkeypatch.setattr(importing, "PAUSE_SECONDS", 0)
    return Catalog(runtime)
