"""Writes a sheet from top to bottom: rows that fit their text, and pages that break in good places."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, pairwise

from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties

from itinerary.exports.paper import uses_letter_paper
from itinerary.exports.workbooks.book import Book
from itinerary.exports.workbooks.cells import Cell, Value
from itinerary.exports.workbooks.wrapping import line_height, wrapped

POINTS_A_CHARACTER = 5.25
_GUTTER_CHARACTERS = 2
_LARGEST_BLOCK_SHARE = 0.6  # Of a page. Rows kept together beyond that would leave pages nearly empty.
_TALLEST_TEXT_POINTS = 370  # Excel's rows end at 409.
# Excel's code for the paper, and the short and long sides in points.
_A4, _LETTER = (9, 595, 842), (1, 612, 792)
_MARGINS_ACROSS_POINTS, _MARGINS_DOWN_POINTS = 72, 104
_WIDEST_PORTRAIT_CHARACTERS = 160


class Sheet:
    """Column A is a gutter, so the first cell of a row lands in B."""

    def __init__(self, book: Book, name: str, widths: list[int]) -> None:
        self.book, self.widths, self.looks = book, widths, book.looks
        self.worksheet = book.workbook.create_sheet(name)
        self.heights: list[float] = []
        self._kept_with_next: set[int] = set()
        self._header_height = 0.0
        self._computed = book.computed.setdefault(name, {})
        self.worksheet.sheet_view.showGridLines = False
        self.worksheet.sheet_properties.tabColor = book.colours.deep[1:]
        for column, width in enumerate([_GUTTER_CHARACTERS, *widths], 1):
            self.worksheet.column_dimensions[get_column_letter(column)].width = width

    @property
    def next_row(self) -> int:
        return len(self.heights) + 1

    def row(self, *cells: Cell | None, padding: float = 11, keep_with_next: bool = False) -> int:
        """Returns the row's number. Text too long for one row runs on in the rows below."""
        first = self.next_row
        starts = accumulate((cell.span if cell else 1 for cell in cells), initial=0)
        placed = [
            (start, cell, self._portions(start, cell)) for start, cell in zip(starts, cells, strict=False) if cell
        ]
        for turn in range(max(len(portions) for *_, portions in placed)):
            height = 0.0
            for start, cell, portions in placed:
                portion, points = portions[turn] if turn < len(portions) else (Cell(None, cell.look, cell.span), 0)
                self._write(start + 2, portion)
                height = max(height, points)
            self.gap(height + padding, keep_with_next=keep_with_next)
        return first

    def derive(self, place: str, formula: str, value: Value) -> None:
        """Gives a written cell a formula, once the rows that it refers to are known."""
        self.worksheet[place] = f"={formula}"
        self._computed[place] = value

    def gap(self, points: float = 14, *, keep_with_next: bool = False) -> None:
        if keep_with_next:
            self._kept_with_next.add(self.next_row)
        self.worksheet.row_dimensions[self.next_row].height = round(points, 1)
        self.heights.append(points)

    def title(self, title: str, subtitle: str) -> None:
        self.row(Cell(title, self.looks.title, len(self.widths)), padding=8)
        self.row(Cell(subtitle, self.looks.aside, len(self.widths)), padding=2)
        self.gap(9)

    def heading(self, text: str, span: int | None = None) -> None:
        self.gap(keep_with_next=True)
        self.row(Cell(text, self.looks.heading, span or len(self.widths)), padding=8, keep_with_next=True)

    def header(self, *labels: str, freeze: bool = True, repeat: bool = True) -> None:
        """A label that starts with > is set to the right, and one with ^ in the middle."""
        look = self.looks.header
        looks = {">": replace(look, across="right"), "^": replace(look, across="center")}
        number = self.row(
            *(Cell(label.lstrip(">^").upper(), looks.get(label[:1], look)) for label in labels), keep_with_next=True
        )
        if freeze:
            self.worksheet.freeze_panes = f"A{number + 1}"
        if repeat:
            self.worksheet.print_title_rows = f"{number}:{number}"
            self._header_height = self.heights[-1]

    def asides(self, texts: Iterable[str], span: int | None = None) -> None:
        for index, text in enumerate(texts):
            if index == 0:
                self._kept_with_next.add(self.next_row - 1)
                self.gap(6, keep_with_next=True)
            self.row(Cell(text, self.looks.aside, span or len(self.widths)), padding=3)

    def frame(self, first_column: int, first_row: int, last_row: int) -> TwoCellAnchor:
        """Holds a picture or chart from a column (B is 1) to the sheet's right edge, whatever the fonts' widths."""
        corner = AnchorMarker(col=len(self.widths) + 1, row=last_row)
        return TwoCellAnchor(_from=AnchorMarker(col=first_column, row=first_row - 1), to=corner)

    def finish(self) -> None:
        sheet = self.worksheet
        sheet.print_area = f"B1:{get_column_letter(len(self.widths) + 1)}{len(self.heights)}"
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        paper, across, down = _LETTER if uses_letter_paper(self.book.currency) else _A4
        sheet.page_setup.paperSize, sheet.page_setup.orientation = paper, "portrait"
        if sum(self.widths) > _WIDEST_PORTRAIT_CHARACTERS:
            sheet.page_setup.orientation, across, down = "landscape", down, across
        shrinking = max(1, sum(self.widths) * POINTS_A_CHARACTER / (across - _MARGINS_ACROSS_POINTS))
        sheet.page_margins = PageMargins(left=0.5, right=0.5, top=0.5, bottom=0.75, footer=0.35)
        sheet.print_options.horizontalCentered = True
        assert sheet.oddFooter is not None
        for part, text in (
            (sheet.oddFooter.left, self.book.footer[:100].replace("&", "&&")),
            (sheet.oddFooter.right, "&A  ·  &P"),
        ):
            part.text, part.size, part.color = text, 8, self.book.colours.muted[1:]
        room = (down - _MARGINS_DOWN_POINTS) * shrinking
        # A sheet that only just runs over is shrunk onto one page.
        sheet.page_setup.fitToHeight = int(sum(self.heights) < room * 1.2)
        for last_row in [] if sheet.page_setup.fitToHeight else self._page_ends(room):
            sheet.row_breaks.append(Break(last_row))

    def _page_ends(self, room: float) -> Iterable[int]:
        used = block = 0.0
        block_start = 1
        for number, (height, following) in enumerate(pairwise([*self.heights, 0]), 1):
            block += height
            if number in self._kept_with_next and block + following < room * _LARGEST_BLOCK_SHARE:
                continue
            if used + block > room and block_start > 1:
                yield block_start - 1
                used = self._header_height
            used, block, block_start = used + block, 0, number + 1

    def _portions(self, start: int, cell: Cell) -> list[tuple[Cell, float]]:
        if not isinstance(cell.value, str) or cell.formula:
            return [(cell, line_height("", cell.look))]
        lines = wrapped(cell.value, cell.look, sum(self.widths[start : start + cell.span]) * POINTS_A_CHARACTER)
        each = line_height(cell.value, cell.look)
        most = int(_TALLEST_TEXT_POINTS / each)
        if len(lines) <= most:
            return [(cell, len(lines) * each)]
        portions = (lines[first : first + most] for first in range(0, len(lines), most))
        return [(replace(cell, value="".join(portion).rstrip()), len(portion) * each) for portion in portions]

    def _write(self, column: int, cell: Cell) -> None:
        row = self.next_row
        written = self.worksheet.cell(row, column, None if cell.value == "" else cell.value)
        self.book.dress(written, cell.look)
        if cell.formula:
            self.derive(written.coordinate, cell.formula, cell.value)
        elif cell.value and isinstance(cell.value, str):
            # openpyxl would take "=..." for a formula, and Excel would too once the cell is edited.
            written.data_type = "s"
            if cell.value[0] in "=+-@":
                written.quotePrefix = True
        if cell.link and cell.value:
            written.hyperlink = cell.link
        if cell.span > 1:
            for covered in range(column + 1, column + cell.span):
                self.book.dress(self.worksheet.cell(row, covered), cell.look)
            # merge_cells would compare each range with all the others.
            self.worksheet.merged_cells.ranges.add(CellRange(None, column, row, column + cell.span - 1, row))
