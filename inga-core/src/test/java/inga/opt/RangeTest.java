package inga.opt;

import static inga.types.ScalarType.I32;

import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.fuzz.Seeds;
import inga.interp.Interpreter;
import inga.interp.Worker;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Op;
import inga.ir.Signature;
import inga.ir.Value;
import inga.ir.text.Printer;
import inga.testutil.EdgeValues;

import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Bounds decide whether memory accesses are checked, so none may ever be too tight. */
class RangeTest {
    private static final Set<Signature> SIGNATURES =
            Set.of(Signature.INT_2, Signature.BITS_2, Signature.SHIFT, Signature.INT_COUNT);
    private static final List<Op> OPS =
            Arrays.stream(Op.values())
                    .filter(op -> op.isEvaluable() && SIGNATURES.contains(op.signature()))
                    .toList();

    @Test
    void randomExpressionsStayInTheirBounds() {
        for (long seed : Seeds.of(20_000)) {
            SplittableRandom random = new SplittableRandom(seed);
            Builder b = new Builder(new Function("f", I32, List.of(I32, I32)));
            Value value = expression(b, random, 1 + random.nextInt(4));
            b.terminate(Op.RETURN, value);
            Range range = Range.of(value);
            long possible = Range.bits(value);
            Worker worker = new Interpreter(b.finish(), 1).newWorker();
            for (int i = 0; i < 20; i++) {
                long bits = worker.call(edge(random), edge(random));
                assertTrue(
                        range.low() <= (int) bits
                                && (int) bits <= range.high()
                                && (bits & ~possible) == 0,
                        () ->
                                (int) bits
                                        + " is not in "
                                        + range
                                        + " for\n"
                                        + Printer.print(b.function()));
            }
        }
    }

    private static long edge(SplittableRandom random) {
        long[] values = EdgeValues.of(I32);
        return values[random.nextInt(values.length)];
    }

    private static Value expression(Builder b, SplittableRandom random, int depth) {
        if (depth == 0) {
            return b.function().params().get(random.nextInt(2));
        }
        Op op = OPS.get(random.nextInt(OPS.size()));
        Value first = expression(b, random, depth - 1);
        Value second =
                random.nextBoolean()
                        ? Constant.of(I32, edge(random))
                        : expression(b, random, depth - 1);
        if (op.signature().arity() == 1) {
            return b.op(op, first);
        }
        return random.nextInt(4) == 0 ? b.op(op, second, first) : b.op(op, first, second);
    }
}
