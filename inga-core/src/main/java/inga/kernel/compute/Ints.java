package inga.kernel.compute;

import static inga.ir.Constant.i32;

import inga.ir.Builder;
import inga.ir.Construct;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;

import java.util.List;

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
        if (count == 1) {
            return i32(0);
        }
        // With the test in front, the optimizer knows the counter's bounds in the whole body.
        Construct loop = b.beginLoop(List.of(i32(0)));
        Value counter = loop.params().getFirst();
        b.exitIf(b.op(Op.ULE, i32(count), counter), loop, List.of());
        return counter;
    }

    /** Closes the loop with this counter. */
    static void endCount(Builder b, Value counter) {
        if (counter instanceof Param) {
            b.repeat(List.of(b.op(Op.IADD, counter, i32(1))));
            b.end();
        }
    }
}
