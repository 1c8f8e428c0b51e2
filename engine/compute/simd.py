"""Sixteen floats as one value, for kernels.

`Lanes` is LLVM's generic `<16 x float>`. LLVM lowers it to whatever the processor has: one AVX-512
register, two of AVX2 or four of NEON. Numba's own loops are slower on rows this short, since each
one checks for overlap and handles a remainder. Rows are padded with zeros, so none is left here.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 16  # also one 64-byte cache line

_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, LANES)


def padded_rows(count: int, dim: int) -> np.ndarray:
    """Float32 zeros: `count` rows that each start a cache line and hold at least `dim` numbers."""
    width = -(-dim // LANES) * LANES
    block = np.zeros(count * width + LANES, np.float32)
    skip = -block.ctypes.data % (LANES * 4) // 4
    return block[skip : skip + count * width].reshape(count, width)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


Lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Any) -> None:
        super().__init__(manager, lanes, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Where `rows[row, column]` is, given as the first three arguments. Nothing is checked."""
    rows = context.make_array(signature.args[0])(context, builder, args[0])
    row, column = (context.cast(builder, args[n], signature.args[n], types.intp) for n in (1, 2))
    width = builder.extract_value(rows.shape, 1)
    cell = builder.gep(rows.data, [builder.add(builder.mul(row, width), column)])
    return builder.bitcast(cell, _VECTOR.as_pointer())


def _as_vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == Lanes:
        return value
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_VECTOR(ir.Undefined), number, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, LANES)(None))


def _call(builder: Any, name: str, result: Any, args: list[Any], **flags: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args, **flags)


@intrinsic
def zeros(_typing: Any) -> Any:
    return Lanes(), lambda *_: _VECTOR(None)


@intrinsic
def load(_typing: Any, rows: Any, row: Any, column: Any) -> Any:
    """`rows[row, column : column + LANES]` of a C-ordered float32 matrix."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4, typ=_VECTOR)

    return Lanes(rows, row, column), build


@intrinsic
def store(_typing: Any, rows: Any, row: Any, column: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[3], _address(context, builder, signature, args), align=4)

    return types.void(rows, row, column, value), build


def _prefetcher(to_write: bool) -> Any:
    @intrinsic
    def fetch(_typing: Any, rows: Any, row: Any, column: Any) -> Any:
        """Start fetching the cache line of `rows[row, column]`."""

        def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
            line = builder.bitcast(_address(context, builder, signature, args), cgutils.voidptr_t)
            hints = [_INT(int(to_write)), _INT(3), _INT(1)]  # every level of the data cache
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), [line, *hints])

        return types.void(rows, row, column), build

    return fetch


prefetch, prefetch_to_write = _prefetcher(False), _prefetcher(True)


@intrinsic
def total(_typing: Any, value: Any) -> Any:
    """The sum of the lanes."""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        name = f"llvm.vector.reduce.fadd.v{LANES}f32"
        return _call(builder, name, _FLOAT, [_FLOAT(-0.0), args[0]], fastmath=("reassoc",))

    return types.float32(value), build


@intrinsic
def store_totals(
    _typing: Any, rows: Any, row: Any, column: Any, a: Any, b: Any, c: Any, d: Any
) -> Any:
    """Store four totals side by side. Together they take half the instructions of four `total`s."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def halve(left: Any, right: Any, run: int, length: int) -> Any:
            """Join two vectors, and add the second half of every `run` numbers to the first."""
            first = [n for n in range(2 * length) if n % run < run // 2]
            halves = (ir.VectorType(_INT, length)([n + by for n in first]) for by in (0, run // 2))
            return builder.fadd(*(builder.shuffle_vector(left, right, half) for half in halves))

        a, b, c, d = args[3:]
        sums = halve(halve(a, b, 16, LANES), halve(c, d, 16, LANES), 8, LANES)
        sums = halve(sums, sums, 4, 8)
        sums = halve(sums, sums, 2, 4)
        address = _address(context, builder, signature, args)
        builder.store(sums, builder.bitcast(address, sums.type.as_pointer()), align=4)

    return types.void(rows, row, column, a, b, c, d), build


def _define(operators: tuple[Callable[..., Any], ...], instruction: str) -> None:
    """Let an operator join lanes with lanes or with a number."""

    @intrinsic
    def apply(_typing: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            a, b = (_as_vector(context, builder, args[n], signature.args[n]) for n in (0, 1))
            return getattr(builder, instruction)(a, b, flags=("contract",))

        return Lanes(left, right), build

    def choose(left, right):  # type: ignore[no-untyped-def]  # must match the lambda's signature
        return (lambda left, right: apply(left, right)) if Lanes in (left, right) else None

    for symbol in operators:
        overload(symbol)(choose)


_define((operator.add, operator.iadd), "fadd")
_define((operator.sub, operator.isub), "fsub")
_define((operator.mul, operator.imul), "fmul")
