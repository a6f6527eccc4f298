"""Two processor instructions that numba does not offer."""

from typing import Any

from llvmlite import ir
from numba import extending, types

# Its stubs wrongly ask a caller for the typing context.
intrinsic: Any = extending.intrinsic


@intrinsic
def popcount(_: Any, word: Any) -> Any:
    """The number of set bits in a uint64."""
    return types.int64(types.uint64), lambda _, builder, __, values: builder.ctpop(values[0])


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Starts to load `array[index]` into the cache. An index past the end is harmless."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), ir.IntType(8).as_pointer())
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, number(0), number(3), number(1)])

    return types.void(array, types.int64), emit
