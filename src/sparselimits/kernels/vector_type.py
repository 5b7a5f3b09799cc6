"""The numba type of a vector, and its arithmetic. Kernels import what they need from `vectors`.

numba compiles in two passes, and an extension takes part in both. The first pass infers the type of
each result from the types of the arguments. The second, called lowering, emits LLVM instructions
through a `builder`. So each operation here has one function that gives its result's type, and one,
named `generate`, that emits its instructions.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import config, types
from numba.extending import lower_builtin, models, register_model, type_callable


def _compiles_for_avx512() -> bool:
    if config.CPU_FEATURES is not None:  # NUMBA_CPU_FEATURES names another processor.
        return "+avx512f" in config.CPU_FEATURES
    try:
        return bool(config.ENABLE_AVX and binding.get_host_cpu_features().get("avx512f"))
    except RuntimeError:  # LLVM cannot list the features of every kind of processor.
        return False


# A vector of doubles fills two registers, so that the processor can work on both at once.
WIDTH = 16 if _compiles_for_avx512() else 8


class Vector(types.Type):  # type: ignore[misc]
    """WIDTH values of one `dtype`: float64, float32, or the booleans that a comparison gives."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


@register_model(Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    """A vector is stored as one of LLVM's own, which LLVM divides among the registers."""

    def __init__(self, manager: Any, vector: Vector) -> None:
        lane = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, WIDTH))


def pick_lanes(builder: Any, vector: Any, lanes: list[int]) -> Any:
    """Emit `vector[lanes]`."""
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(lanes))(lanes))


def convert(context: Any, builder: Any, value: Any, source: Any, target: Vector) -> Any:
    """Emit the conversion of a value of type `source`. A number is copied into every lane."""
    vector = context.get_value_type(target)
    if not isinstance(source, Vector):
        lane = context.cast(builder, value, source, target.dtype)
        in_first_lane = builder.insert_element(vector(None), lane, ir.IntType(32)(0))
        return pick_lanes(builder, in_first_lane, [0] * WIDTH)
    if source == target:
        return value
    return (builder.fpext if target.dtype == types.float64 else builder.fptrunc)(value, vector)


def call_llvm(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Emit a call of one of LLVM's built-in functions, whose `result` is a type of vector."""
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    full_name = f"llvm.{name}.v{WIDTH}{result.element.intrinsic_name}"
    return builder.call(builder.module.declare_intrinsic(full_name, fnty=signature), arguments)


def larger(builder: Any, a: Any, b: Any) -> Any:
    """Emit `maximum(a, b)`, in the form that x86 has a single instruction for."""
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def maximum(a: Any, b: Any) -> Any:
    """The larger of a and b in each lane, or b where either is NaN."""
    return np.where(a > b, a, b)


def _operand_type(a: Any, b: Any) -> Vector | None:
    """The type in which a and b are combined, or None if they cannot be.

    A vector combines with a number or with a vector of its own type. Single and double precision
    do not mix, so that a kernel never loses digits unasked.
    """
    vector, other = (a, b) if isinstance(a, Vector) else (b, a)
    fits = isinstance(vector, Vector) and (other == vector or isinstance(other, types.Number))
    return vector if fits else None


def _define_binary(functions: list[Any], emit: Callable[..., Any], compares: bool = False) -> None:
    """Let each of these functions work lane by lane, through `emit(builder, a, b)`."""

    def result_type(a: Any, b: Any) -> Vector | None:
        operands = _operand_type(a, b)
        return Vector(types.boolean) if operands and compares else operands

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands: Any = _operand_type(*signature.args)
        a, b = (
            convert(context, builder, value, kind, operands)
            for value, kind in zip(values, signature.args, strict=True)
        )
        return emit(builder, a, b)

    for function in functions:
        type_callable(function)(lambda _: result_type)
        for kinds in ((Vector, Vector), (Vector, types.Number), (types.Number, Vector)):
            lower_builtin(function, *kinds)(generate)


def _define_comparison(function: Any, symbol: str) -> None:
    _define_binary([function], lambda builder, a, b: builder.fcmp_ordered(symbol, a, b), True)


def _define_unary(function: Any, llvm_name: str) -> None:
    @type_callable(function)
    def result_type(_: Any) -> Any:
        return lambda vector: vector if isinstance(vector, Vector) else None

    @lower_builtin(function, Vector)
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return call_llvm(builder, llvm_name, values[0].type, *values)


_define_binary([maximum], larger)
_define_binary([operator.add, operator.iadd], ir.IRBuilder.fadd)
_define_binary([operator.sub, operator.isub], ir.IRBuilder.fsub)
_define_binary([operator.mul], ir.IRBuilder.fmul)
_define_binary([operator.truediv], ir.IRBuilder.fdiv)
_define_binary([operator.and_], ir.IRBuilder.and_)
_define_comparison(operator.le, "<=")
_define_comparison(operator.gt, ">")
_define_comparison(operator.ge, ">=")
_define_unary(abs, "fabs")
_define_unary(math.sqrt, "sqrt")
