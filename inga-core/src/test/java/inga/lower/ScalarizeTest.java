package inga.lower;

import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.I32;
import static inga.types.ScalarType.U16;
import static inga.types.ScalarType.U32;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.interp.Interpreter;
import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Simplifier;
import inga.ir.Validator;
import inga.ir.Value;
import inga.lower.Resources.Placement;
import inga.source.Refusal;
import inga.types.ArrayType;
import inga.types.Layouts;
import inga.types.Layouts.Standard;
import inga.types.MatrixType;
import inga.types.PointerType;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Buffers, their guards and derivatives. Buffer 0 takes results, and blocks lie in the others. */
class ScalarizeTest {
    static final Resources NO_RESOURCES =
            (global, element, builder) -> {
                throw new AssertionError(global + " needs no buffer");
            };

    private final Builder b = Probe.kernel();
    private final Value lane = b.op(Op.LANE_INDEX, I32);

    @Test
    void rowMajorMatrixAfterAVector() {
        Type matrix = MatrixType.of(F32, 2, 3);
        Value block = block(struct(VectorType.of(F32, 3), matrix), Standard.STD140, true);
        Value column = read(access(access(block, 1), lane));
        output(b.extract(column, 2));
        // The third row starts at word 12, and there are only two columns.
        assertArrayEquals(new int[] {12, 13, 0, 0}, run(4, segment(counting(16))));
    }

    @Test
    void unsizedArrayEndsWithItsLastWholeElement() {
        Type element = struct(I32, I32, I32);
        Value block = block(struct(I32, new ArrayType(element, 0)), Standard.STD430, false);
        Value array = access(block, 1);
        Value index = b.op(Op.IMUL, lane, Constant.i32(0x5555_5556));
        write(access(access(array, lane), 1), Constant.i32(-1));
        // Three times this index wraps round to a small number.
        write(access(access(array, index), 2), Constant.i32(-2));
        output(b.op(Op.ARRAY_LENGTH, I32, array));
        int[] data = counting(9);
        assertArrayEquals(new int[] {2, 2}, run(2, segment(data)));
        assertArrayEquals(new int[] {0, 1, -1, -2, 4, -1, 6, 7, 8}, data);
    }

    @Test
    void narrowElementsReachTheLastBytes() {
        Value array = access(block(struct(U16, new ArrayType(U16, 0)), Standard.STD430, false), 1);
        output(b.op(Op.CONVERT, U32, read(access(array, lane))));
        MemorySegment data = segment(0x0002_0001, 0x0004_0003).asSlice(0, 7);
        assertArrayEquals(new int[] {2, 3, 0, 0}, run(4, data));
    }

    @Test
    void booleansAreWords() {
        Value array = access(block(struct(new ArrayType(BOOL, 2)), Standard.STD430, false), 0);
        write(access(array, lane), b.op(Op.NOT, read(access(array, lane))));
        int[] data = {0x100, 0, 7};
        run(4, segment(data));
        assertArrayEquals(new int[] {0, 1, 7}, data);
    }

    @Test
    void eachLaneChoosesItsBinding() {
        Value blocks = block(new ArrayType(struct(I32, I32), 2), Standard.STD430, false);
        Value chosen = access(blocks, lane);
        Value old = b.emit(Op.UPDATE, I32, 0, Atomic.ADD, access(chosen, 0), Constant.i32(1));
        output(b.op(Op.IADD, old, read(access(chosen, 1))));
        int[] first = {1, 20};
        int[] second = {300, 4000};
        assertArrayEquals(new int[] {21, 4300, 0, 0}, run(4, segment(first), segment(second)));
        assertArrayEquals(new int[] {2, 301}, new int[] {first[0], second[0]});
    }

    /** The quad holds 0, 1, 4 and 9, and the lane named has branched away. */
    @ParameterizedTest
    @CsvSource({
        "DFDX, 0, -1, 1 1 5 5",
        "DFDY, 2, -1, 4 8 4 8",
        "DFDX, 1, -1, 1 1 1 1",
        "DFDY, 1, -1, 4 4 4 4",
        "DFDX, 2, 1, 0 0 5 5",
        "DFDX, 1, 1, 0 0 0 0",
    })
    void derivatives(Op op, int precision, int absent, String expected) {
        b.beginIf(b.op(Op.INE, lane, Constant.i32(absent)));
        Value square = b.op(Op.CONVERT, F32, b.op(Op.IMUL, lane, lane));
        output(b.op(Op.CONVERT, I32, b.emit(op, F32, precision, null, square)));
        b.end();
        assertArrayEquals(
                Arrays.stream(expected.split(" ")).mapToInt(Integer::parseInt).toArray(), run(4));
    }

    @ParameterizedTest
    @CsvSource({"1e10, 0.1", "0.1, 0.7", "0, 0.3", "0.3, 0"})
    void mixIsExactAtItsEnds(float x, float y) {
        output(b.op(Op.MIX, Constant.f32(x), Constant.f32(y), b.op(Op.CONVERT, F32, lane)));
        assertArrayEquals(new int[] {Float.floatToIntBits(x), Float.floatToIntBits(y)}, run(2));
    }

    @Test
    void constantVariableBecomesATable() {
        Type type = new ArrayType(I32, 3);
        Value variable = variable(type);
        for (int i = 0; i < 3; i++) {
            write(access(variable, i), Constant.i32(10 + i));
        }
        output(read(access(variable, lane)));
        Function low = lower();
        assertTrue(low.instructions().stream().noneMatch(inst -> inst.is(Op.LOCAL)));
        assertArrayEquals(new int[] {10, 11, 12, 0}, run(4));
    }

    @Test
    void largeCopyIsOneLoop() {
        Type type = new ArrayType(I32, 100_000);
        Value from = variable(type);
        Value to = variable(type);
        write(access(from, lane), lane);
        write(to, read(from));
        output(read(access(to, lane)));
        List<Inst> insts = lower().instructions();
        assertEquals(1, insts.stream().filter(inst -> inst.is(Op.LOOP)).count());
        assertTrue(insts.size() < 40);
    }

    @Test
    void hugeVariableIsRefused() {
        Value variable = variable(new ArrayType(new ArrayType(I32, 1 << 30), 1 << 30));
        write(access(access(variable, lane), lane), lane);
        assertEquals(
                "'v' is larger than the limit of 1048576 bytes",
                assertThrows(Refusal.class, this::lower).getMessage());
    }

    private Function lower() {
        Function low = Scalarize.run(b.finish(), Simplifier.NONE, ScalarizeTest::place);
        Validator.check(low, Op.Level.MACRO);
        return low;
    }

    private static Placement place(Global global, int element, Builder builder) {
        Value bytes = builder.argument(element);
        return new Placement(
                builder.memory(Memory.buffer(global.name, 1 + element, false)),
                0,
                Objects.requireNonNull(global.layout),
                builder.op(Op.USHR, bytes, Constant.i32(2)),
                builder.op(Op.AND, bytes, Constant.i32(3)));
    }

    private int[] run(int lanes, MemorySegment... blocks) {
        int[] results = new int[lanes];
        MemorySegment[] buffers = new MemorySegment[1 + blocks.length];
        buffers[0] = segment(results);
        System.arraycopy(blocks, 0, buffers, 1, blocks.length);
        int[] sizes = Arrays.stream(blocks).mapToInt(block -> (int) block.byteSize()).toArray();
        new Interpreter(Probe.expand(lower()), lanes).newWorker().run(sizes, buffers);
        return results;
    }

    private void output(Value word) {
        b.store(b.memory(Memory.buffer("results", 0, false)), lane, Constant.TRUE, word);
    }

    private Value block(Type type, Standard standard, boolean rowMajor) {
        Global global = new Global("block", type, Global.Space.STORAGE_BLOCK, null);
        Type one = type instanceof ArrayType array ? array.element() : type;
        global.layout = Layouts.of(one, standard, rowMajor);
        return b.emit(Op.GLOBAL, new PointerType(type), 0, global);
    }

    private Value variable(Type type) {
        return b.emit(Op.VAR, new PointerType(type), 0, "v");
    }

    private Value access(Value pointer, int index) {
        Type part = Usage.pointee(pointer).element(index);
        return b.op(Op.ACCESS, new PointerType(part), pointer, Constant.i32(index));
    }

    private Value access(Value pointer, Value index) {
        return b.op(Op.ACCESS, new PointerType(Usage.pointee(pointer).element(0)), pointer, index);
    }

    private Value read(Value pointer) {
        return b.op(Op.READ, Usage.pointee(pointer), pointer);
    }

    private void write(Value pointer, Value value) {
        b.op(Op.WRITE, SpecialType.VOID, pointer, value);
    }

    private static Type struct(Type... members) {
        return new StructType(
                "S", Arrays.stream(members).map(type -> new StructType.Member("m", type)).toList());
    }

    private static int[] counting(int count) {
        return IntStream.range(0, count).toArray();
    }

    private static MemorySegment segment(int... words) {
        return MemorySegment.ofArray(words);
    }
}
