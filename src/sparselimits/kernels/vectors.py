"""A vector of WIDTH floats that lives in registers, for the kernels' innermost loops.

Left to itself, the compiler vectorises one loop at a time, with checks for overlap before it and a
scalar tail after. That costs more than a short loop does, and cannot hold a tile of a product in
registers. Here arrays are padded with zeros to whole vectors, and a loop reads

    for c in range(0, n, WIDTH):
        store(y, c, load(y, c) + factor * load(table, i, c))

Vectors have + − × /, `abs`, `math.sqrt`, the comparisons <=, > and >=, and & for their results. A
number stands for a vector of copies of it. `i & -WIDTH` rounds i down to the start of its vector.
As elsewhere in kernels, no index is checked.
"""

import math
import operator
from collections.abc import Callable
from itertools import accumulate
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numba.np.arrayobj import populate_array

from sparselimits.kernels.jit import inline, inner
from sparselimits.numerics.arrays import Floats

_FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
WIDTH = 16 if "+avx512f" in _FEATURES else 8  # two registers of doubles, so that both are in flight
_LINE = 64  # bytes in a line of the cache

# Once it has freed a block this large, glibc keeps freed memory of up to twice the size. Otherwise
# each call of a kernel would give its arrays back to the system, and fault on every page of them.
np.empty(2**23, np.uint8)


@inline
def padded(size: int) -> int:
    """The size, rounded up to whole vectors."""
    return (size + WIDTH - 1) & -WIDTH


@intrinsic
def aligned_zeros(_: Any, dtype: Any, *shape: Any) -> Any:
    """`aligned_zeros(np.float64, m, n)`: rows start on a line of the cache, and hold whole vectors.

    They are a line longer still, so that a column does not crowd a few sets of the cache.
    """
    kind = types.Array(dtype.instance_type, len(shape), "C")
    itemsize = kind.dtype.bitwidth // 8

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        *sides, width = cgutils.unpack_tuple(builder, values[1])
        number = width.type
        width = builder.and_(builder.add(width, number(WIDTH - 1)), number(-WIDTH))
        sides.append(builder.add(width, number(_LINE // itemsize)))
        size, *strides = reversed([*accumulate([number(itemsize), *sides[::-1]], builder.mul)])
        memory = context.nrt.meminfo_alloc_aligned(builder, size, _LINE)
        data = context.nrt.meminfo_data(builder, memory)
        cgutils.memset(builder, data, size, 0)
        array = context.make_array(kind)(context, builder)
        data = builder.bitcast(data, array.data.type)
        return populate_array(array, data, sides, strides, itemsize, memory)._getvalue()

    return kind(dtype, types.StarArgTuple.from_types(shape)), generate


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


@register_model(_Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        lane = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, WIDTH))


def _shuffled(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(lanes))(lanes))


def _converted(context: Any, builder: Any, value: Any, source: Any, target: _Vector) -> Any:
    """A number or a vector, as a vector of the target's type."""
    vector = context.get_value_type(target)
    if not isinstance(source, _Vector):
        lane = context.cast(builder, value, source, target.dtype)
        first = builder.insert_element(vector(None), lane, ir.IntType(32)(0))
        return _shuffled(builder, first, [0] * WIDTH)
    if source == target:
        return value
    return (builder.fpext if target.dtype == types.float64 else builder.fptrunc)(value, vector)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Call one of LLVM's own functions."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    name = f"llvm.{name}.v{WIDTH}{result.element.intrinsic_name}"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _address(context: Any, builder: Any, kind: Any, array: Any, index: list[Any]) -> Any:
    # A function that is vectorised by hand gains nothing from being unrolled or copied into its
    # callers, which would take a third of the time of compiling.
    builder.function.attributes.update({"optsize", "noinline"})
    array = context.make_array(kind)(context, builder, array)
    first = cgutils.get_item_pointer(context, builder, kind, array, index)
    return builder.bitcast(first, context.get_value_type(_Vector(kind.dtype)).as_pointer())


@intrinsic
def load(_: Any, array: Any, *index: Any) -> Any:
    """`load(array, *index)`: the vector that starts at this entry."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        place = cgutils.unpack_tuple(builder, values[1])
        return builder.load(_address(context, builder, array, values[0], place), align=1)

    return _Vector(array.dtype)(array, types.StarArgTuple.from_types(index)), generate


@intrinsic
def load_unpadded(_: Any, array: Any, *index: Any) -> Any:
    """As `load`, for an array that is not padded: lanes past the end of the row are 0."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        place = cgutils.unpack_tuple(builder, values[1])
        shape = context.make_array(array)(context, builder, values[0]).shape
        left = builder.sub(builder.extract_value(shape, array.ndim - 1), place[-1])
        address = _address(context, builder, array, values[0], place)
        zeros = context.get_value_type(signature.return_type)(None)
        found = cgutils.alloca_once(builder, zeros.type)
        with builder.if_else(builder.icmp_signed(">=", left, left.type(WIDTH))) as (whole, part):
            with whole:
                builder.store(builder.load(address, align=1), found)
            with part:
                limit = _converted(context, builder, left, types.intp, _Vector(types.intp))
                inside = builder.icmp_signed(">", limit, limit.type(list(range(WIDTH))))
                masked = address, ir.IntType(32)(1), inside, zeros
                builder.store(_call(builder, "masked.load", zeros.type, *masked), found)
        return builder.load(found)

    return _Vector(array.dtype)(array, types.StarArgTuple.from_types(index)), generate


@intrinsic
def store(_: Any, array: Any, *rest: Any) -> Any:
    """`store(array, *index, vector)`, in the array's precision."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
        *place, vector = cgutils.unpack_tuple(builder, values[1])
        vector = _converted(context, builder, vector, rest[-1], _Vector(array.dtype))
        builder.store(vector, _address(context, builder, array, values[0], place), align=1)

    return types.void(array, types.StarArgTuple.from_types(rest)), generate


def _conversion(dtype: Any) -> Any:
    def convert(_: Any, value: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            return _converted(context, builder, values[0], value, _Vector(dtype))

        return _Vector(dtype)(value), generate

    return intrinsic(convert)


singles, doubles = _conversion(types.float32), _conversion(types.float64)  # of a number or a vector


@intrinsic
def lanes(_: Any) -> Any:
    """0, 1, …, WIDTH − 1."""
    vector = ir.VectorType(ir.DoubleType(), WIDTH)(list(map(float, range(WIDTH))))
    return _Vector(types.float64)(), lambda *_: vector


@intrinsic
def where(_: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    """As NumPy's, in the precision of `chosen`, which must be a vector."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        other = _converted(context, builder, values[2], otherwise, chosen)
        return builder.select(values[0], values[1], other)

    return chosen(condition, chosen, otherwise), generate


@intrinsic
def flags(_: Any, condition: Any) -> Any:
    """An integer whose bit k says whether the condition holds in lane k."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.zext(builder.bitcast(values[0], ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(condition), generate


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _reduction(combine: Callable[..., Any]) -> Any:
    def reduce(_: Any, vector: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            value = values[0]
            while half := value.type.count // 2:
                halves = (list(range(start, start + half)) for start in (0, half))
                value = combine(builder, *(_shuffled(builder, value, part) for part in halves))
            return builder.extract_element(value, ir.IntType(32)(0))

        return vector.dtype(vector), generate

    return intrinsic(reduce)


total, largest = _reduction(ir.IRBuilder.fadd), _reduction(_larger)  # over the lanes


def _define(functions: list[Any], combine: Callable[..., Any], compares: bool = False) -> None:
    """Let these functions take two vectors of one type, or a vector and a number."""

    def common(a: Any, b: Any) -> Any:
        vector, other = (a, b) if isinstance(a, _Vector) else (b, a)
        fits = isinstance(vector, _Vector) and (other == vector or isinstance(other, types.Number))
        return vector if fits else None

    def result(a: Any, b: Any) -> Any:
        return _Vector(types.boolean) if compares and common(a, b) else common(a, b)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs, vector = zip(values, signature.args, strict=True), common(*signature.args)
        return combine(builder, *(_converted(context, builder, *pair, vector) for pair in pairs))

    for function in functions:
        type_callable(function)(lambda _: result)
        for kinds in ((_Vector, _Vector), (_Vector, types.Number), (types.Number, _Vector)):
            lower_builtin(function, *kinds)(generate)


def maximum(a: Any, b: Any) -> Any:
    """In kernels, the larger in each lane, or b where either is NaN."""
    return np.where(a > b, a, b)


_define([maximum], _larger)
_define([operator.add, operator.iadd], ir.IRBuilder.fadd)
_define([operator.sub, operator.isub], ir.IRBuilder.fsub)
_define([operator.mul], ir.IRBuilder.fmul)
_define([operator.truediv], ir.IRBuilder.fdiv)
_define([operator.and_], ir.IRBuilder.and_)
_define([operator.le], lambda builder, a, b: builder.fcmp_ordered("<=", a, b), compares=True)
_define([operator.gt], lambda builder, a, b: builder.fcmp_ordered(">", a, b), compares=True)
_define([operator.ge], lambda builder, a, b: builder.fcmp_ordered(">=", a, b), compares=True)


def _define_unary(function: Any, name: str) -> None:
    @type_callable(function)
    def typer(_: Any) -> Any:
        return lambda vector: vector if isinstance(vector, _Vector) else None

    @lower_builtin(function, _Vector)
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _call(builder, name, values[0].type, *values)


_define_unary(abs, "fabs")
_define_unary(math.sqrt, "sqrt")


@inner
def peak(values: Floats, count: int) -> float:
    """The largest magnitude among the first `count` values, or NaN unless they are all finite."""
    values, highest, poison = values[:count], doubles(0), doubles(0)
    for c in range(0, count, WIDTH):
        highest = maximum(abs(load_unpadded(values, c)), highest)
        poison += 0 * load_unpadded(values, c)  # stays 0 unless it meets NaN or infinity
    return largest(highest) + total(poison)


@inline
def argmax(values: Floats, count: int) -> int:
    """Where the largest of the first `count` values is, or −1 if none is positive."""
    best, places = doubles(0), doubles(-1)
    for c in range(0, count, WIDTH):
        places = where(load(values, c) > best, lanes() + c, places)
        best = maximum(load(values, c), best)
    return int(largest(where(best >= largest(best), places, -1)))
