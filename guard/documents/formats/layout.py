"""The running text of a Word or HTML file, with its tables as a spreadsheet would copy them."""

from guard.documents.passage import SourceLines
from guard.text.grids import LONGEST_QUOTED_CELL

_WIDEST_SPAN = 64  # columns


class Layout:
    def __init__(self) -> None:
        self.source_lines = SourceLines()
        self._ready: list[str] = []
        self._row: list[list[tuple[str, int]]] = []
        self._cell: list[tuple[str, int]] = []
        self._cell_size = self._line = 0
        self._after_row = False
        self._rows_taken: dict[int, int] = {}  # by cells that reach down, for each column

    def write(self, text: str, line: int) -> None:
        if not self._row:
            self._emit(text, line)
            return
        self._cell.append((text.replace("\t", " "), line))
        self._cell_size += len(text)
        if self._cell_size > LONGEST_QUOTED_CELL:  # a table that lays out the page
            self.end_row()

    def start_cell(self) -> None:
        while self._rows_taken.get(len(self._row)):
            self._row.append([])
        self._cell, self._cell_size = [], 0
        self._row.append(self._cell)

    def span(self, columns: int, rows: int = 1) -> None:
        """Merge the current cell with those to its right and below."""
        first = len(self._row) - 1
        self._row += [[] for _ in range(min(columns, _WIDEST_SPAN) - 1)]
        if rows > 1 and first < _WIDEST_SPAN:
            self._rows_taken |= dict.fromkeys(range(first, len(self._row)), rows)

    def end_row(self) -> None:
        row, self._row = self._row, []
        for column, cell in enumerate(row, 1):
            while cell and not cell[-1][0].strip():
                cell.pop()
            needs_quotes = len(row) > 1 and any("\n" in text for text, _ in cell)
            quote = [('"', cell[0][1])] if needs_quotes else []
            for text, line in quote + cell + quote:
                self._emit(text, line)
            self._emit("\t" if column < len(row) else "\n", self._line)
        if row:
            self._after_row = len(row) > 1
            self._rows_taken = {at: rows - 1 for at, rows in self._rows_taken.items() if rows > 1}

    def part_tables(self) -> None:
        """Call where a table starts or ends, so that none is read under another's headings."""
        self.end_row()
        self._rows_taken.clear()
        if self._after_row:
            self._emit("\n", self._line)

    def take(self) -> str:
        """Return the text that is new since the last call."""
        text, self._ready = "".join(self._ready), []
        return text

    def _emit(self, text: str, line: int) -> None:
        self._ready.append(text)
        self.source_lines.extend(text, line)
        self._line, self._after_row = line, False
