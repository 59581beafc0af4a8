package inga.opt;

import static inga.types.ScalarType.F32;

import static org.junit.jupiter.api.Assertions.assertEquals;

import inga.fuzz.Seeds;
import inga.interp.Interpreter;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Op;
import inga.ir.Value;
import inga.ir.text.Printer;

import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.SplittableRandom;

/** Where no step rounds, the fast rules and fusing change nothing but the sign of a zero. */
class FastArithmeticTest {
    private static final List<Op> OPS =
            List.of(
                    Op.FADD, Op.FADD, Op.FSUB, Op.FSUB, Op.FMUL, Op.FMUL, Op.FMUL, Op.FMIN, Op.FMAX,
                    Op.FNEG, Op.FABS, Op.FDIV);

    @Test
    void exactArithmeticStaysExact() {
        for (long seed : Seeds.of(5000)) {
            SplittableRandom random = new SplittableRandom(seed);
            Builder b = new Builder(new Function("f", F32, List.of(F32, F32, F32)));
            b.terminate(Op.RETURN, expression(b, random, 3));
            Function plain = b.finish();
            Function fast =
                    FuseMultiplyAdd.run(
                            Optimizer.optimize(plain, Algebra.FAST, PassRunner.CHECKING),
                            Algebra.EXACT);
            long[] args =
                    random.ints(3, -2, 3).mapToLong(whole -> Constant.f32(whole).bits()).toArray();
            assertEquals(
                    call(plain, args) + 0f,
                    call(fast, args) + 0f,
                    () -> Printer.print(plain) + Printer.print(fast));
        }
    }

    private static float call(Function function, long[] args) {
        return Float.intBitsToFloat((int) Interpreter.call(function, args));
    }

    /** Eight leaves of two bits, with or without a half, leave room in a float. */
    private static Value expression(Builder b, SplittableRandom random, int depth) {
        if (depth == 0 || (depth < 3 && random.nextInt(4) == 0)) {
            return random.nextBoolean()
                    ? Constant.f32(random.nextInt(-4, 5) / 2f)
                    : b.function().params().get(random.nextInt(3));
        }
        Op op = OPS.get(random.nextInt(OPS.size()));
        Value first = expression(b, random, depth - 1);
        if (op == Op.FDIV) {
            Constant divisor = Constant.f32(random.nextInt(2, 42));
            return b.op(op, b.op(Op.FMUL, first, divisor), divisor);
        }
        return op.signature().arity() == 1
                ? b.op(op, first)
                : b.op(op, first, expression(b, random, depth - 1));
    }
}
