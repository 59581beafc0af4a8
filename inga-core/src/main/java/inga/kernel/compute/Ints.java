package inga.kernel.compute;

import static inga.ir.Constant.i32;

import inga.ir.Builder;
import inga.ir.Construct;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;

import java.util.List;
import java.util.Objects;

/** Builds arithmetic on invocation numbers, and counted loops, from core ops. */
final class Ints {
    /** Dividends and divisors up to 1,024 give exact quotients with this many fraction bits. */
    private static final int FRACTION_BITS = 20;

    private Ints() {}

    static int ceilPowerOfTwo(int value) {
        return value == 1 ? 1 : Integer.highestOneBit(value - 1) << 1;
    }

    static Value times(Builder b, Value value, int factor) {
        return Integer.bitCount(factor) == 1
                ? b.op(Op.SHL, value, i32(Integer.numberOfTrailingZeros(factor)))
                : b.op(Op.IMUL, value, i32(factor));
    }

    /** Builds {@code value * factor + addend}. */
    static Value timesPlus(Builder b, Value value, int factor, Value addend) {
        return b.op(Op.IADD, times(b, value, factor), addend);
    }

    /** Divides a number that is below the largest size of a workgroup. */
    static Value quotient(Builder b, Value value, int divisor) {
        if (Integer.bitCount(divisor) == 1) {
            return b.op(Op.USHR, value, i32(Integer.numberOfTrailingZeros(divisor)));
        }
        Value scaled = times(b, value, Math.ceilDiv(1 << FRACTION_BITS, divisor));
        return b.op(Op.USHR, scaled, i32(FRACTION_BITS));
    }

    static Value remainder(Builder b, Value value, int divisor) {
        return Integer.bitCount(divisor) == 1
                ? b.op(Op.AND, value, i32(divisor - 1))
                : b.op(Op.ISUB, value, times(b, quotient(b, value, divisor), divisor));
    }

    /** Opens a loop that runs one or more times, and gives its counter, which starts at zero. */
    static Value beginCount(Builder b, int count) {
        return count == 1 ? i32(0) : b.beginLoop(List.of(i32(0))).params().getFirst();
    }

    /** Closes the loop with this counter. */
    static void endCount(Builder b, Value counter, int count) {
        if (counter instanceof Param param) {
            Construct loop = Objects.requireNonNull(param.owner());
            Value next = b.op(Op.IADD, counter, i32(1));
            b.exitIf(b.op(Op.ULE, i32(count), next), loop, List.of());
            b.repeat(List.of(next));
            b.end();
        }
    }
}
