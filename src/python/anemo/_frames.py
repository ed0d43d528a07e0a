"""From the library's tables to pandas, a column at a time."""

from typing import Any

import numpy
import pandas  # type: ignore

# The values of AnemoCellKind.
MISSING, INTEGER, REAL, TEXT = range(4)
LARGEST_EXACT_FLOAT = 2**53


def _read_column(frame: Any, position: int) -> Any:
    usual_kind, kind_bytes, cell_bytes, texts = frame.read_column(position)
    kinds = numpy.frombuffer(kind_bytes.get_data() or b"", numpy.uint8)
    integers = numpy.frombuffer(cell_bytes.get_data() or b"", numpy.int64)
    reals = integers.view(numpy.float64)
    is_integer, is_real, is_text = kinds == INTEGER, kinds == REAL, kinds == TEXT
    found = {kind for kind in (INTEGER, REAL, TEXT) if (kinds == kind).any()} or {int(usual_kind)}

    if found == {INTEGER}:
        return pandas.arrays.IntegerArray(integers.copy(), ~is_integer)
    if TEXT not in found and (abs(integers[is_integer]) <= LARGEST_EXACT_FLOAT).all():
        return numpy.select([is_real, is_integer], [reals, integers], numpy.nan)

    cells = numpy.full(len(kinds), None, object)
    cells[is_text] = numpy.array(texts, object)[integers[is_text]]
    cells[is_integer] = integers[is_integer]
    cells[is_real] = reals[is_real]
    return cells


def to_data_frame(frame: Any) -> pandas.DataFrame:
    """Integers are Int64, or float64 among reals; where that would round one, they are objects."""
    names = frame.list_columns()
    table = pandas.DataFrame(
        {position: _read_column(frame, position) for position in range(len(names))}
    )
    table.columns = names
    return table
