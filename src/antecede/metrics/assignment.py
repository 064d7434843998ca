"""The best one-to-one pairing in a sparse table of weights."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

Cell = tuple[int, int]


def best_assignment(weights: Mapping[Cell, float]) -> list[Cell]:
    """Cells of positive weight, no two in a row or column, with the highest total."""
    cells = [cell for cell, weight in weights.items() if weight > 0]
    if not cells:
        return []
    rows, columns = np.array(cells).T
    offset = rows.max() + 1
    size = offset + columns.max() + 1
    _, component = connected_components(coo_array((np.ones(len(cells)), (rows, columns + offset)), (size, size)))
    groups = defaultdict(list)
    for cell, group in zip(cells, component[rows].tolist(), strict=True):
        groups[group].append(cell)
    return [cell for group in groups.values() for cell in (group if len(group) == 1 else _solve(group, weights))]


def _solve(cells: list[Cell], weights: Mapping[Cell, float]) -> list[Cell]:
    (rows, row_of), (columns, column_of) = (np.unique(side, return_inverse=True) for side in zip(*cells, strict=True))
    table = np.zeros((len(rows), len(columns)))
    table[row_of, column_of] = [weights[cell] for cell in cells]
    chosen = zip(*linear_sum_assignment(table, maximize=True), strict=True)
    return [(int(rows[row]), int(columns[column])) for row, column in chosen if table[row, column] > 0]
