"""Σ a(πi, πj) · b(i, j) over all ordered pairs, in time near the number of members and ties."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from netwake.ties.terms import Gap, Product, Same, Sparse, Term
lazy from netwake.ties import kernels
lazy from netwake.ties.overlay import Overlay


def identity(size: int) -> np.ndarray:
    return np.arange(size, dtype=np.uint32)[None]


class CrossProducts:
    """Prepares some pairs of terms (a, b) once, for any number of permutations."""

    def __init__(self, pairs: Sequence[tuple[Term, Term]]) -> None:
        self._count = len(pairs)
        self._sparse: dict[int, tuple[Sparse, Sparse]] = {}
        self._work: dict[tuple[Term, bool], list[tuple[int, Term]]] = defaultdict(list)
        for position, (a, b) in enumerate(pairs):
            if isinstance(a, Sparse) and isinstance(b, Sparse):
                self._sparse[position] = a, b
            else:
                # Moving a by π is the same as moving b by π's inverse, so the cheaper one moves.
                fixed, moving = sorted((b, a), key=_precedence)
                self._work[moving, moving is a].append((position, fixed))
        self._overlay = Overlay(*zip(*self._sparse.values(), strict=True)) if self._sparse else None

    def __call__(self, permutations: np.ndarray) -> np.ndarray:
        """The sum for each pair and each row π of `permutations`, as pairs × permutations."""
        inverses = np.empty_like(permutations)
        np.put_along_axis(inverses, permutations, identity(permutations.shape[1]), axis=1)
        out = np.zeros((self._count, 1, len(permutations)))
        if self._overlay:
            products, place = self._overlay.products(inverses), self._overlay.positions
            for position, (a, b) in self._sparse.items():
                out[position] = products[:, place[a], place[b]]
        for (moving, is_forward), partners in self._work.items():
            moved = _Moved(moving, permutations if is_forward else inverses)
            for position, fixed in partners:
                _add(fixed, moved, out[position], step=0, is_backward=False)
        return out[:, 0]


def member_products(a: Term, b: Term, size: int) -> np.ndarray:
    """For each member, Σ a · b over the ordered pairs that hold the member."""
    if isinstance(a, Sparse) and isinstance(b, Sparse):
        _, in_a, in_b = np.intersect1d(a.keys, b.keys, assume_unique=True, return_indices=True)
        ends = np.concatenate([a.first[in_a], a.second[in_a]])
        return np.bincount(ends, np.tile(a.value[in_a] * b.value[in_b], 2), size)
    fixed, moving = sorted((a, b), key=_precedence)
    out, moved = np.zeros((size, 1)), _Moved(moving, identity(size))
    for is_backward in (False, True):
        _add(fixed, moved, out, step=1, is_backward=is_backward)
    return out[:, 0]


def _precedence(term: Term) -> tuple[int, int]:
    """The first of two terms stays fixed. Of two gaps, the one with the smaller tree moves."""
    kind = [Sparse, Gap, Same, Product].index(type(term))
    return kind, -len(term.levels) if isinstance(term, Gap) else 0


class _Moved:
    def __init__(self, term: Term, moves: np.ndarray) -> None:
        self.term, self.moves = term, moves

    @cached_property
    def lanes(self) -> tuple[np.ndarray, np.ndarray]:
        """The sender's and the receiver's value, as members × permutations."""
        members = np.ascontiguousarray(self.moves.T, np.intp)
        if isinstance(self.term, Product):
            return self.term.sender.take(members), self.term.receiver.take(members)
        assert not isinstance(self.term, Sparse)
        values = self.term.values.take(members)
        return values, values


def _add(fixed: Term, moved: _Moved, out: np.ndarray, step: int, is_backward: bool) -> None:
    """Going backward gives each pair's part to its other member."""
    term, moves = moved.term, moved.moves
    if isinstance(fixed, Sparse):
        owner = fixed.second if is_backward else fixed.first
        kind = {Same: kernels.SAME, Gap: kernels.GAP, Product: kernels.PRODUCT}[type(term)]
        kernels.sparse_dense(
            fixed.first, fixed.second, fixed.value, owner, kind, *moved.lanes, out, step
        )
        return

    ones = np.ones(moves.shape[1])
    order, x = (
        (identity(len(ones))[0], ones)
        if isinstance(fixed, Product)
        else (fixed.order, fixed.values)
    )
    if is_backward:
        order, x = order[::-1].copy(), -x
    if isinstance(term, Gap):
        kernels.gap_gap(order, x, term.codes, term.levels, moves, out, step)
    elif isinstance(term, Same):
        sweep = kernels.gap_same if isinstance(fixed, Gap) else kernels.same_same
        sweep(order, x, term.codes, term.levels, moves, out, step)
    elif isinstance(fixed, Gap):
        kernels.gap_product(order, x, *moved.lanes, out, step)
    else:
        a, b = (fixed.sender, fixed.receiver) if isinstance(fixed, Product) else (ones, ones)
        kernels.grouped_product(order, x, a, b, *moved.lanes, out, step)
