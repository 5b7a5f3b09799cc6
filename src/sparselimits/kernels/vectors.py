"""Short vectors that live in the processor's registers, for the kernels' innermost loops.

A vector holds WIDTH floats, and each of its positions is called a lane. One instruction works on
many lanes at once. The compiler can vectorise a plain loop by itself, but it then adds checks for
overlapping arrays before the loop and a scalar remainder after it, which cost more than a short
loop does. Nor can it keep a block of a matrix product in registers. So kernels write the vectors
out. For example, `y[:n] += factor * table[i, :n]` becomes

    for c in range(0, n, WIDTH):
        store(y, c, load(y, c) + factor * load(table, i, c))

The last pass of that loop reaches up to WIDTH − 1 entries past n, and no index is checked. The
arrays must therefore be padded: each row is followed by zeros, up to a whole number of vectors.
`aligned_zeros` makes such arrays, and `load_unpadded` reads any other.

Vectors support + − * /, `abs`, `math.sqrt` and `maximum`, lane by lane. The comparisons <=, > and
>= give a condition for each lane, which can be combined with & and used by `where` and `flags`. A
number beside a vector stands for WIDTH copies of itself. Since WIDTH is a power of two,
`i & -WIDTH` rounds the index i down to the start of its vector.

These functions work only in compiled code. Each one marked `@intrinsic` is given the types of its
arguments, and returns its signature with a function that emits its instructions. `vector_type`
explains that mechanism.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from sparselimits.kernels import internals
from sparselimits.kernels.jit import inline, inner
from sparselimits.kernels.vector_type import WIDTH as WIDTH
from sparselimits.kernels.vector_type import Vector, call_llvm, convert, larger, pick_lanes
from sparselimits.kernels.vector_type import maximum as maximum
from sparselimits.numerics.arrays import Floats

_CACHE_LINE = 64  # bytes


@inline
def padded(size: int) -> int:
    """The size, rounded up to a whole number of vectors."""
    return (size + WIDTH - 1) & -WIDTH


@intrinsic
def aligned_zeros(_: Any, dtype: Any, *shape: Any) -> Any:
    """`aligned_zeros(np.float64, m, n)` makes an m × n array of zeros with padded rows.

    Any number of axes is allowed. The last axis is longer than was asked for: n is rounded up to a
    multiple of WIDTH, and one cache line (64 bytes) is added. The rounding lets a loop read whole
    vectors. The extra line keeps the row length from being a power of two, with which the entries
    of a column would all compete for the same few places in the cache. The array starts on a cache
    line, so that no register is loaded from two lines.
    """
    kind = types.Array(dtype.instance_type, len(shape), "C")
    entries_per_line = _CACHE_LINE * 8 // kind.dtype.bitwidth

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        *sides, width = _unpack(builder, values[1])
        constant = width.type
        width = builder.and_(builder.add(width, constant(WIDTH - 1)), constant(-WIDTH))
        width = builder.add(width, constant(entries_per_line))
        return internals.new_zeros(context, builder, kind, [*sides, width], _CACHE_LINE)

    return kind(dtype, types.StarArgTuple.from_types(shape)), generate


def _unpack(builder: Any, values: Any) -> list[Any]:
    """The members of the tuple in which an intrinsic receives its starred arguments."""
    return [builder.extract_value(values, place) for place in range(len(values.type))]


def _address(context: Any, builder: Any, kind: Any, array: Any, index: list[Any]) -> Any:
    """Emit the address of the vector that starts at `array[index]`."""
    # A function that is vectorised by hand gains nothing from being unrolled or copied into its
    # callers, and LLVM would spend a third of the time of compiling on that.
    builder.function.attributes.update({"optsize", "noinline"})
    first = internals.entry_pointer(context, builder, kind, array, index)
    return builder.bitcast(first, context.get_value_type(Vector(kind.dtype)).as_pointer())


@intrinsic
def load(_: Any, array: Any, *index: Any) -> Any:
    """`load(array, i, c)` is the vector `array[i, c : c + WIDTH]`, for any number of indices."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        place = _unpack(builder, values[1])
        return builder.load(_address(context, builder, array, values[0], place), align=1)

    return Vector(array.dtype)(array, types.StarArgTuple.from_types(index)), generate


@intrinsic
def load_unpadded(_: Any, array: Any, *index: Any) -> Any:
    """Like `load`, for an array that is not padded. Lanes past the end of the row are 0."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        place = _unpack(builder, values[1])
        address = _address(context, builder, array, values[0], place)
        remaining = builder.sub(internals.row_length(context, builder, array, values[0]), place[-1])
        zeros = context.get_value_type(signature.return_type)(None)
        # A masked load is slower, so only the last vector of a row takes one.
        is_whole = builder.icmp_signed(">=", remaining, remaining.type(WIDTH))
        with builder.if_else(is_whole) as (if_whole, if_partial):
            with if_whole:
                whole = builder.load(address, align=1), builder.block
            with if_partial:
                limit = convert(context, builder, remaining, types.intp, Vector(types.intp))
                inside = builder.icmp_signed(">", limit, limit.type(list(range(WIDTH))))
                arguments = address, ir.IntType(32)(1), inside, zeros
                partial = call_llvm(builder, "masked.load", zeros.type, *arguments), builder.block
        loaded = builder.phi(zeros.type)  # takes the value of whichever branch ran
        loaded.add_incoming(*whole)
        loaded.add_incoming(*partial)
        return loaded

    return Vector(array.dtype)(array, types.StarArgTuple.from_types(index)), generate


@intrinsic
def store(_: Any, array: Any, *rest: Any) -> Any:
    """`store(array, i, c, vector)` sets `array[i, c : c + WIDTH]`, in the array's precision."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
        *place, vector = _unpack(builder, values[1])
        vector = convert(context, builder, vector, rest[-1], Vector(array.dtype))
        builder.store(vector, _address(context, builder, array, values[0], place), align=1)

    return types.void(array, types.StarArgTuple.from_types(rest)), generate


def _conversion_to(dtype: Any) -> Any:
    def conversion(_: Any, value: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            return convert(context, builder, values[0], value, Vector(dtype))

        return Vector(dtype)(value), generate

    return intrinsic(conversion)


# `singles(x)` and `doubles(x)` make a vector of that precision. They convert x if it is a vector,
# and copy it into every lane if it is a number.
singles = _conversion_to(types.float32)
doubles = _conversion_to(types.float64)


@intrinsic
def lanes(_: Any) -> Any:
    """The vector of doubles 0, 1, …, WIDTH − 1."""
    vector = ir.VectorType(ir.DoubleType(), WIDTH)(list(map(float, range(WIDTH))))
    return Vector(types.float64)(), lambda *_: vector


@intrinsic
def where(_: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    """Like `np.where`. `chosen` must be a vector, and the result has its precision."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        other = convert(context, builder, values[2], otherwise, chosen)
        return builder.select(values[0], values[1], other)

    return chosen(condition, chosen, otherwise), generate


@intrinsic
def flags(_: Any, condition: Any) -> Any:
    """An integer whose bit k is set if the condition holds in lane k. It is 0 if none holds."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.zext(builder.bitcast(values[0], ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(condition), generate


@intrinsic
def first_lane(_: Any, bits: Any) -> Any:
    """The lowest lane that is set in a result of `flags`. `bits &= bits - 1` then clears it."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.int64(types.int64), generate


def _reduction_by(combine: Callable[..., Any]) -> Any:
    def reduction(_: Any, vector: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            # The lower half is combined with the upper half, until one lane is left.
            value = values[0]
            while half := value.type.count // 2:
                lower = pick_lanes(builder, value, list(range(half)))
                upper = pick_lanes(builder, value, list(range(half, 2 * half)))
                value = combine(builder, lower, upper)
            return builder.extract_element(value, ir.IntType(32)(0))

        return vector.dtype(vector), generate

    return intrinsic(reduction)


total = _reduction_by(ir.IRBuilder.fadd)  # the sum of a vector's lanes
largest = _reduction_by(larger)  # the largest of a vector's lanes


@inner
def peak(values: Floats, count: int) -> float:
    """The largest magnitude in `values[:count]`, or NaN if any of them is not finite.

    The array need not be padded.
    """
    values, highest, poison = values[:count], doubles(0), doubles(0)
    for c in range(0, count, WIDTH):
        entries = doubles(load_unpadded(values, c))
        highest = maximum(abs(entries), highest)
        poison += 0 * entries  # This stays 0 unless it meets NaN or infinity.
    return largest(highest) + total(poison)


@inline
def argmax(values: Floats, count: int) -> int:
    """The index of the largest of `values[:count]`, or −1 if none is positive.

    The padding after them must not be positive. Of equal values, any one may be chosen.
    """
    best, places = doubles(0), doubles(-1)
    for c in range(0, count, WIDTH):
        places = where(load(values, c) > best, lanes() + c, places)
        best = maximum(load(values, c), best)
    return int(largest(where(best >= largest(best), places, -1)))
