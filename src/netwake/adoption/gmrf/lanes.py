"""A numba type that holds one number of each chain in a SIMD register.

The chains advance together, and a vector over members is a members × chains array. Fetching a
neighbour's four values then costs little more than fetching one. Numba does not find this itself:
it leaves short unrolled loops scalar.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.datamodel.models import PrimitiveModel
from numba.extending import lower_builtin, register_model, type_callable

CHAINS = 4

# A caller leaves out the first argument, which numba's own annotations do not say.
intrinsic: Any = extending.intrinsic


class Lanes(types.Type):
    """Has +, − and ×, with lanes or a scalar. Single and double lanes together give double."""

    def __init__(self, dtype: types.Float) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _Model(PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        element = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, CHAINS))


def _convert(context: Any, builder: Any, value: Any, kind: Any, wanted: Lanes) -> Any:
    vector = context.get_value_type(wanted)
    if isinstance(kind, Lanes):
        return (builder.fpext if kind.dtype < wanted.dtype else builder.fptrunc)(value, vector)
    scalar, lanes = context.cast(builder, value, kind, wanted.dtype), vector(None)
    for chain in range(CHAINS):
        lanes = builder.insert_element(lanes, scalar, ir.IntType(32)(chain))
    return lanes


def _row(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    """A pointer to the row that the first two arguments, an array and an index, name."""
    if kinds[0].layout != "C":
        raise TypeError("Lanes are the rows of a contiguous array.")
    data = context.make_array(kinds[0])(context, builder, values[0]).data
    rows = builder.bitcast(data, context.get_value_type(Lanes(kinds[0].dtype)).as_pointer())
    return builder.gep(rows, [context.cast(builder, values[1], kinds[1], types.intp)])


@intrinsic
def broadcast(_: Any, scalar: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _convert(context, builder, values[0], scalar, signature.return_type)

    return Lanes(scalar)(scalar), emit


@intrinsic
def load(_: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_row(context, builder, signature.args, values), align=4)

    return Lanes(array.dtype)(array, row), emit


@intrinsic
def store(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        converted = _convert(context, builder, values[2], lanes, Lanes(array.dtype))
        builder.store(converted, _row(context, builder, signature.args, values), align=4)

    return types.none(array, row, lanes), emit


@intrinsic
def prefetch(_: Any, array: Any, row: Any) -> Any:
    """Asks for a row to be brought into the cache, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointer, flag = _row(context, builder, signature.args, values), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        # For reading, into every level, as data.
        builder.call(function, [builder.bitcast(pointer, kind.args[0]), flag(0), flag(3), flag(1)])

    return types.none(array, row), emit


def _result(left: Any, right: Any) -> Lanes | None:
    dtypes = [kind.dtype for kind in (left, right) if isinstance(kind, Lanes)]
    return Lanes(max(dtypes)) if dtypes else None


def _define(function: Any, instruction: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        left, right = (_convert(context, builder, *pair, signature.return_type) for pair in pairs)
        return getattr(builder, instruction)(left, right)

    type_callable(function)(lambda _: _result)
    for kinds in (Lanes, Lanes), (Lanes, types.Number), (types.Number, Lanes):
        lower_builtin(function, *kinds)(emit)


for _name in "add", "sub", "mul":
    _define(getattr(operator, _name), f"f{_name}")
    _define(getattr(operator, f"i{_name}"), f"f{_name}")
