package inga.interp;

import static org.junit.jupiter.api.Assertions.assertEquals;

import inga.ir.Builder;
import inga.ir.Function;
import inga.ir.Op;
import inga.ir.Semantics;
import inga.ir.Signature;
import inga.ir.Value;
import inga.testutil.EdgeValues;
import inga.types.ScalarType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.util.Arrays;
import java.util.List;

/** The interpreter's quick loops agree with {@link Semantics}. */
class ArithmeticTest {
    @ParameterizedTest
    @EnumSource(names = {"BOOL", "I8", "I32", "I64", "F16", "F32", "F64"})
    void everyOpAgreesOnEdgeValues(ScalarType type) {
        for (Op op : Op.values()) {
            Signature signature = op.signature();
            if (op.isEvaluable() && signature.infersResult() && signature.accepts(type)) {
                check(op, type);
            }
        }
    }

    @Test
    void soDoConversionsAndTheEmulatedFma() {
        check(Arithmetic.S_TO_F, Op.S_TO_F, ScalarType.F32, ScalarType.I32);
        check(Arithmetic.F_TO_S, Op.F_TO_S, ScalarType.I32, ScalarType.F32);
        check(Arithmetic.EMULATED_FMA, Op.FMA, ScalarType.F32, ScalarType.F32);
    }

    private static void check(Arithmetic loop, Op op, ScalarType result, ScalarType from) {
        long[] values = EdgeValues.of(from);
        int[] words = Arrays.stream(values).mapToInt(bits -> (int) bits).toArray();
        int[] actual = new int[words.length];
        loop.run(actual, words, words, words, words.length);
        for (int i = 0; i < words.length; i++) {
            long expected = Semantics.eval(op, result, from, values[i], values[i], values[i]);
            assertEquals((int) expected, actual[i], op.name());
        }
    }

    private static void check(Op op, ScalarType type) {
        ScalarType first = op == Op.SELECT ? ScalarType.BOOL : type;
        List<ScalarType> types = List.of(first, type, type);
        Value[] params = new Function("types", type, types).params().toArray(new Value[0]);
        ScalarType result = op.signature().result(params).scalar();
        Builder b = new Builder(new Function("f", result, types));
        Value[] args = Arrays.copyOf(b.function().params().toArray(params), op.signature().arity());
        b.terminate(Op.RETURN, b.op(op, args));
        Worker worker = new Interpreter(b.finish(), 1).newWorker();
        long[] values = EdgeValues.of(type);
        int third = 0;
        for (long x : EdgeValues.of(first)) {
            for (long y : values) {
                long z = values[third++ * 7 % values.length];
                long expected = Semantics.eval(op, result, first, x, y, z);
                long actual = worker.call(x, y, z);
                if (result.isFloat()) {
                    assertEquals(
                            Semantics.floatValue(result, expected),
                            Semantics.floatValue(result, actual),
                            op.name());
                } else {
                    assertEquals(expected, actual, op.name());
                }
            }
        }
    }
}
