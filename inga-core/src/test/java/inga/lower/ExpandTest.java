package inga.lower;

import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.F16;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.F64;
import static inga.types.ScalarType.I16;
import static inga.types.ScalarType.I32;
import static inga.types.ScalarType.I64;
import static inga.types.ScalarType.I8;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.fail;

import inga.interp.Interpreter;
import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Semantics;
import inga.ir.Value;
import inga.source.Refusal;
import inga.types.ScalarType;
import inga.types.SpecialType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** Every expansion that is meant to be exact gives the bits that {@link Semantics} gives. */
class ExpandTest {
    private static final List<ScalarType> INTEGERS = List.of(I8, I16, I32, I64);
    private static final List<ScalarType> FLOATS = List.of(F16, F32, F64);
    private static final List<ScalarType> ALL = List.of(BOOL, I8, I16, I32, I64, F16, F32, F64);
    private static final Set<Op> APPROXIMATE = EnumSet.range(Op.SIN, Op.POW);
    private static final int LANES = 16;

    private final Samples samples = new Samples();

    @Test
    void everyOpOnEveryType() {
        for (Op op : Op.values()) {
            for (ScalarType from : ALL) {
                if (op.isEvaluable() && !APPROXIMATE.contains(op) && op.signature().accepts(from)) {
                    for (ScalarType result : results(op, from)) {
                        compare(op, result, operands(op, from));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SDIV", "UDIV", "SREM", "UREM", "SMOD"})
    void divisionByConstants(Op op) {
        for (int round = -300; round < Samples.ROUNDS / 3; round++) {
            long divisor = round < 300 ? round & I32.mask() : samples.next(I32);
            Probe probe = new Probe(op, I32, I32, Constant.of(I32, divisor));
            for (int i = 0; i < 40; i++) {
                // The dividends that go wrong first are the largest, beside a multiple.
                long limit = i % 2 == 0 ? I32.mask() : Integer.MAX_VALUE;
                long step = Math.max(i % 2 == 0 ? divisor : Math.abs((long) (int) divisor), 1);
                long edge = (limit / step * step - i / 2 % 2) * (i < 4 ? 1 : -1);
                long x = i < 8 ? edge & I32.mask() : samples.next(I32);
                long expected = Semantics.eval(op, I32, I32, x, divisor, 0);
                assertEquals(expected, probe.run(x), x + " " + op + " " + divisor);
            }
        }
    }

    @Test
    void wideDivisionBesideMultiples() {
        Probe probe = new Probe(Op.UDIV, I64, I64, I64);
        for (int round = 0; round < Samples.ROUNDS; round++) {
            long y = samples.next(I64) | 1L << round % 64;
            long x = Long.divideUnsigned(samples.next(I64), y) * y - round % 2;
            assertEquals(Long.divideUnsigned(x, y), probe.run(x, y), x + " / " + y);
        }
    }

    @Test
    void everyHalfSurvivesMemory() {
        Probe widen = new Probe(Op.F_TO_F, F32, F16);
        Probe narrow = new Probe(Op.F_TO_F, F16, F32);
        for (int half = 0; half <= 0x7C00; half++) {
            float number = Float.float16ToFloat((short) half);
            assertEquals(Float.floatToRawIntBits(number), widen.run(half));
            float tie = (number + Float.float16ToFloat((short) (half - Math.min(half, 1)))) / 2;
            assertEquals(Float.floatToFloat16(tie), narrow.run(Float.floatToRawIntBits(tie)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void wideAtomicsUnderContention(Atomic atomic) {
        ScalarType type = atomic.name().startsWith("F") ? F64 : I64;
        Builder b = Probe.kernel();
        Value memory = b.memory(Memory.buffer("data", 0, false));
        Value lane = b.op(Op.LANE_INDEX, I32);
        Value index = b.op(Op.IMUL, b.op(Op.IADD, lane, Constant.i32(1)), Constant.i32(2));
        Value operand = b.emit(Op.LOAD, type, 8, null, memory, index, Constant.TRUE);
        List<Value> args = new ArrayList<>(List.of(memory, Constant.i32(0)));
        args.add(b.op(Op.INE, lane, Constant.i32(3)));
        if (atomic == Atomic.COMPARE_EXCHANGE) {
            args.add(Constant.of(I64, -1));
        }
        args.add(operand);
        Value old = b.emit(Op.ATOMIC, type, 8, atomic, args.toArray(new Value[0]));
        b.emit(Op.STORE, SpecialType.VOID, 8, null, memory, index, Constant.TRUE, old);
        long[] data =
                LongStream.rangeClosed(0, LANES).map(i -> i * 0x3FF_F123_F000_0001L).toArray();
        data[0] = type == I64 ? -1 : 0;
        Function low = b.finish();
        long[] expected = run(low, data);
        long[] actual = run(Probe.expand(low), data);
        assertEquals(expected[0], actual[0]);
        assertEquals(0, actual[4], "the lane whose guard is false");
    }

    /** Through a loop's parameter, a local, a table and two other lanes. */
    @Test
    void everyTypeTravels() {
        for (ScalarType type : ALL) {
            Builder b = Probe.kernel();
            int bytes = type.bits() == 64 ? 8 : 4;
            int[] words = new int[2 * LANES];
            for (int i = 0; i < LANES; i++) {
                long bits = samples.next(type) & ~(type.isFloat() ? 1L << type.bits() - 2 : 0);
                words[2 * i] = (int) bits;
                words[2 * i + 1] = (int) (bits >>> 32);
            }
            Value lane = b.op(Op.LANE_INDEX, I32);
            Value index = b.op(Op.IMUL, lane, Constant.i32(2));
            Value table = b.memory(Memory.table("table", words));
            Value local = b.memory(Memory.local("local", 2 * LANES));
            Value first = b.emit(Op.LOAD, type, bytes, null, table, index, Constant.TRUE);
            Construct loop = b.beginLoop(List.of(first, Constant.FALSE));
            Value carried = loop.params().getFirst();
            b.exitIf(
                    loop.params().getLast(), loop, List.of(b.op(Op.SHUFFLE, type, carried, index)));
            b.repeat(List.of(b.emit(Op.QUAD_SWIZZLE, type, 0x1B, null, carried), Constant.TRUE));
            Value moved = b.end().getFirst();
            b.emit(Op.STORE, SpecialType.VOID, bytes, null, local, index, Constant.TRUE, moved);
            Value last = b.emit(Op.LOAD, type, bytes, null, local, index, Constant.TRUE);
            int size = type == BOOL ? 4 : type.bits() / 8;
            Value slot = b.op(Op.IMUL, lane, Constant.i32(8 / Math.min(size, 4)));
            Value out = b.memory(Memory.buffer("out", 0, false));
            b.emit(Op.STORE, SpecialType.VOID, size, null, out, slot, Constant.TRUE, last);
            Function low = b.finish();
            long[] zeros = new long[LANES];
            assertArrayEquals(run(low, zeros), run(Probe.expand(low), zeros), type.toString());
        }
    }

    @Test
    void refusesTranscendentalsOfDoubles() {
        assertThrows(Refusal.class, () -> new Probe(Op.SIN, F64, F64));
    }

    private static long[] run(Function kernel, long[] input) {
        long[] data = input.clone();
        MemorySegment[] buffers = {MemorySegment.ofArray(data)};
        new Interpreter(kernel, LANES).newWorker().run(new int[0], buffers);
        return data;
    }

    private void compare(Op op, ScalarType result, List<ScalarType> types) {
        Probe probe = new Probe(op, result, types.toArray());
        for (int round = 0; round < Samples.ROUNDS; round++) {
            long[] x = new long[3];
            for (int i = 0; i < types.size(); i++) {
                x[i] =
                        i > 0 && round % 16 == 0
                                ? x[0] & types.get(i).mask()
                                : samples.next(types.get(i));
            }
            long expected = Semantics.eval(op, result, types.getFirst(), x[0], x[1], x[2]);
            long actual = probe.run(x);
            if (!Samples.same(result, expected, actual)) {
                fail(
                        "%s %s %s to %s: expected %x, got %x"
                                .formatted(
                                        op, types, Arrays.toString(x), result, expected, actual));
            }
        }
    }

    private static List<ScalarType> operands(Op op, ScalarType from) {
        return switch (op.signature()) {
            case SHIFT, SCALE -> List.of(from, I32);
            case SELECT -> List.of(BOOL, from, from);
            case OTHER -> List.of(I32, I32);
            default -> Collections.nCopies(op.signature().arity(), from);
        };
    }

    private static List<ScalarType> results(Op op, ScalarType from) {
        List<ScalarType> types =
                switch (op) {
                    case S_TO_F, U_TO_F, F_TO_F -> FLOATS;
                    case F_TO_S, F_TO_U, S_RESIZE, U_RESIZE -> INTEGERS;
                    case BITCAST ->
                            ALL.stream().filter(type -> type.bits() == from.bits()).toList();
                    case LOW_WORD, HIGH_WORD -> from.bits() == 64 ? List.of(I32) : List.of();
                    case PACK_64 -> from == I32 ? List.of(I64, F64) : List.of();
                    default -> {
                        Value[] args = {Constant.zero(from), Constant.zero(from)};
                        yield List.of(op.signature().result(args).scalar());
                    }
                };
        return op.signature().infersResult()
                ? types
                : types.stream().filter(type -> type != from).toList();
    }
}
