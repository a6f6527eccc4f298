"""Sums of fixed(i, j) · moved(πi, πj) over ordered pairs, for a batch of permutations π.

Each permutation is a lane. A kernel adds a pair's part to `out[member * step, lane]` for one of
the pair's members, so step 0 gives totals and step 1 sums by member. A sweep visits the members
in `order`, and adds both directions of a member's pairs with all those before.

`moves` is lanes × members. `u` and `v` hold a moved term's sender and receiver values as
members × lanes, so that the innermost loops vectorise.
"""

import numpy as np
from numba import njit

SAME, GAP, PRODUCT = 0, 1, 2

Array = np.ndarray
kernel = njit(nogil=True, cache=True)


@kernel
def sparse_dense(
    first: Array,
    second: Array,
    value: Array,
    owner: Array,
    kind: int,
    u: Array,
    v: Array,
    out: Array,
    step: int,
) -> None:
    for pair in range(len(first)):
        i, j, weight, row = first[pair], second[pair], value[pair], np.uint64(owner[pair] * step)
        if kind == SAME:
            for lane in range(u.shape[1]):
                out[row, lane] += weight * (u[i, lane] == v[j, lane])
        elif kind == GAP:
            for lane in range(u.shape[1]):
                out[row, lane] += weight * abs(u[i, lane] - v[j, lane])
        else:
            for lane in range(u.shape[1]):
                out[row, lane] += weight * u[i, lane] * v[j, lane]


@kernel
def grouped_product(
    order: Array, group: Array, a: Array, b: Array, u: Array, v: Array, out: Array, step: int
) -> None:
    """The fixed term is a_i · b_j inside a group and 0 across groups, which `order` keeps whole."""
    lanes = u.shape[1]
    sum_au, sum_bv = np.zeros(lanes), np.zeros(lanes)
    previous = order[0]
    for i in order:
        kept, a_i, b_i, row = 1.0 * (group[i] == group[previous]), a[i], b[i], np.uint64(i * step)
        for lane in range(lanes):
            au, bv = a_i * u[i, lane], b_i * v[i, lane]
            earlier_au, earlier_bv = kept * sum_au[lane], kept * sum_bv[lane]
            out[row, lane] += au * earlier_bv + bv * earlier_au
            sum_au[lane], sum_bv[lane] = earlier_au + au, earlier_bv + bv
        previous = i


@kernel
def gap_product(order: Array, x: Array, u: Array, v: Array, out: Array, step: int) -> None:
    """`far_u` is Σ u_j · |x_i − x_j| over the members before i."""
    lanes = u.shape[1]
    sum_u, sum_v, far_u, far_v = np.zeros(lanes), np.zeros(lanes), np.zeros(lanes), np.zeros(lanes)
    previous = order[0]
    for i in order:
        rise, row = x[i] - x[previous], np.uint64(i * step)
        for lane in range(lanes):
            far_u[lane] += rise * sum_u[lane]
            sum_u[lane] += u[i, lane]
        for lane in range(lanes):
            far_v[lane] += rise * sum_v[lane]
            sum_v[lane] += v[i, lane]
        for lane in range(lanes):
            out[row, lane] += u[i, lane] * far_v[lane] + v[i, lane] * far_u[lane]
        previous = i


@kernel
def same_same(
    order: Array, group: Array, codes: Array, levels: Array, moves: Array, out: Array, step: int
) -> None:
    """A contingency table, one row at a time."""
    for lane in range(len(moves)):
        count, counted_in = np.zeros(len(levels)), np.zeros(len(levels))
        for i in order:
            code = codes[moves[lane, i]]
            earlier = count[code] * (counted_in[code] == group[i])
            out[i * step, lane] += 2 * earlier
            count[code], counted_in[code] = earlier + 1, group[i]


@kernel
def gap_same(
    order: Array, x: Array, codes: Array, levels: Array, moves: Array, out: Array, step: int
) -> None:
    """A running count and sum for each category."""
    for lane in range(len(moves)):
        count, total = np.zeros(len(levels)), np.zeros(len(levels))
        for i in order:
            code = codes[moves[lane, i]]
            out[i * step, lane] += 2 * (x[i] * count[code] - total[code])
            count[code] += 1
            total[code] += x[i]


@kernel
def gap_gap(
    order: Array, x: Array, codes: Array, levels: Array, moves: Array, out: Array, step: int
) -> None:
    """Σ dx · |dz| is twice Σ dx · dz over the lower z, less Σ dx · dz over all.

    A Fenwick tree over the levels of z holds the sums of 1, x, z and xz.
    """
    one, size = np.uint64(1), np.uint64(len(levels))
    for lane in range(len(moves)):
        tree = np.zeros((len(levels), 4))
        all_n = all_x = all_z = all_xz = 0.0
        for i in order:
            code = np.uint64(codes[moves[lane, i]])
            x_i, z_i = x[i], levels[code]
            xz_i = x_i * z_i
            n, sum_x, sum_z, sum_xz = -all_n / 2, -all_x / 2, -all_z / 2, -all_xz / 2
            node = code
            while node:
                n, sum_x = n + tree[node, 0], sum_x + tree[node, 1]
                sum_z, sum_xz = sum_z + tree[node, 2], sum_xz + tree[node, 3]
                node &= node - one
            out[i * step, lane] += 4 * (n * xz_i - z_i * sum_x - x_i * sum_z + sum_xz)
            node = code + one
            while node < size:
                tree[node, 0] += 1
                tree[node, 1] += x_i
                tree[node, 2] += z_i
                tree[node, 3] += xz_i
                node = (node | node - one) + one
            all_n, all_x, all_z, all_xz = all_n + 1, all_x + x_i, all_z + z_i, all_xz + xz_i
