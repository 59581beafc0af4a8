package inga.kernel.compute;

import static inga.ir.Constant.i32;
import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.F64;
import static inga.types.ScalarType.I32;

import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ArrayType;
import inga.types.PointerType;
import inga.types.SpecialType;
import inga.types.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Makes the high IR of an invocation with barriers in random control flow. It always ends, races
 * only between the arms of a branch, and writes a digest of its variables to its word of buffer 0.
 */
final class RandomInvocation {
    private static final int ARRAY = 5;
    private static final Op[] OPS = {Op.IADD, Op.ISUB, Op.XOR, Op.IMUL, Op.UMIN, Op.SMAX};

    private final Random random;
    private final int size;
    private final boolean subgroups;
    private final Builder b = new Builder(new Function("main", SpecialType.VOID, List.of()));
    private final Memory cells;
    private final Memory total = Memory.shared("total", 1);
    private final List<Construct> open = new ArrayList<>();
    private final List<Value> varying = new ArrayList<>();
    private final List<Value> arrays = new ArrayList<>();

    /** Variables that are only given uniform values, though perhaps in divergent code. */
    private final List<Value> uniform = new ArrayList<>();

    private final Value flag;
    private final Value wide;

    /** One in this many conditions differs among the invocations. */
    private final int divergence;

    RandomInvocation(Random random, int size, boolean subgroups) {
        this.random = random;
        this.size = size;
        this.subgroups = subgroups;
        divergence = List.of(2, 5, 1000).get(random.nextInt(3));
        cells = Memory.shared("cells", size);
        flag = variable(BOOL);
        wide = variable(F64);
    }

    Function build() {
        for (int i = 0; i < 3; i++) {
            uniform.add(variable(I32));
            varying.add(variable(I32));
            write(uniform.get(i), b.op(Op.IADD, input(Builtin.WORKGROUP_ID, 0), i32(i)));
            write(varying.get(i), b.op(Op.IADD, input(Builtin.GLOBAL_INVOCATION_ID, i), index()));
        }
        arrays.add(variable(new ArrayType(I32, ARRAY)));
        open.add(b.beginScope());
        statements(0);
        b.end();
        exchange();
        Value digest = b.op(Op.SELECT, read(flag), halves(read(wide)), element());
        for (int i = 0; i < 3; i++) {
            digest = Ints.timesPlus(b, digest, 31, read(varying.get(i)));
            digest = Ints.timesPlus(b, digest, 31, read(uniform.get(i)));
        }
        Value at = Ints.timesPlus(b, input(Builtin.WORKGROUP_ID, 0), size, index());
        b.store(b.memory(Memory.buffer("out", 0, false)), at, Constant.TRUE, digest);
        return b.finish();
    }

    private void statements(int depth) {
        int declared = arrays.size();
        for (int n = 2 + random.nextInt(depth == 0 ? 8 : 4); n > 0 && b.isReachable(); n--) {
            statement(depth);
        }
        arrays.subList(declared, arrays.size()).clear();
    }

    private void statement(int depth) {
        switch (random.nextInt(depth < 4 ? 17 : 12)) {
            case 0, 1 -> write(pick(varying), expression(2));
            case 2 -> write(pick(uniform), uniformExpression());
            case 3 -> write(elementPointer(), expression(1));
            case 4 -> write(flag, condition());
            case 5 -> write(wide, b.op(Op.PACK_64, F64, expression(1), halves(read(wide))));
            case 6, 7 -> exchange();
            case 8 -> count();
            case 9 -> arrays.add(variable(new ArrayType(random.nextBoolean() ? I32 : F64, ARRAY)));
            case 10 -> swap(random.nextBoolean() ? varying : uniform);
            case 11 -> b.exitIf(condition(), pick(open), List.of());
            case 12, 13 -> branch(depth);
            case 14, 15 -> loop(depth);
            default -> {
                open.add(b.beginScope());
                arm(depth);
                close();
            }
        }
    }

    private void branch(int depth) {
        open.add(b.beginIf(condition()));
        arm(depth);
        if (random.nextBoolean()) {
            b.beginElse();
            arm(depth);
        }
        close();
    }

    private void arm(int depth) {
        statements(depth + 1);
        if (random.nextInt(5) == 0) {
            b.exit(pick(open), List.of());
        }
    }

    private void loop(int depth) {
        Value bound = b.op(Op.AND, mostlyUniform(), i32(3));
        Construct loop = b.beginLoop(List.of(i32(0), index()));
        open.add(loop);
        Value counter = loop.params().getFirst();
        Value place = loop.params().getLast();
        write(pick(varying), b.op(Op.XOR, read(pick(varying)), place));
        boolean testsFirst = random.nextBoolean();
        b.exitIf(testsFirst ? b.op(Op.ULT, bound, counter) : Constant.FALSE, loop, List.of());
        statements(depth + 1);
        b.exitIf(testsFirst ? Constant.FALSE : b.op(Op.ULE, bound, counter), loop, List.of());
        Value moved = b.op(OPS[random.nextInt(2)], place, mostlyUniform());
        b.repeat(List.of(b.op(Op.IADD, counter, i32(1)), moved));
        close();
    }

    private void close() {
        open.removeLast();
        b.end();
    }

    /** Each invocation takes in a value of another. */
    private void exchange() {
        b.store(b.memory(cells), index(), Constant.TRUE, expression(1));
        barrier();
        Value other = b.op(Op.IADD, index(), i32(random.nextInt(size)));
        Value wrapped = b.op(Op.UMIN, other, b.op(Op.ISUB, other, i32(size)));
        Value target = pick(varying);
        Value loaded = b.load(I32, b.memory(cells), wrapped, Constant.TRUE);
        write(target, Ints.timesPlus(b, read(target), 3, loaded));
        barrier();
    }

    /** All invocations add to one word and then read it, perhaps after setting it to one value. */
    private void count() {
        Value memory = b.memory(total);
        b.emit(Op.ATOMIC, I32, 4, Atomic.ADD, memory, i32(0), Constant.TRUE, expression(1));
        barrier();
        switch (random.nextInt(3)) {
            case 0 -> b.store(b.memory(cells), index(), Constant.TRUE, expression(0));
            case 1 -> b.store(memory, i32(0), Constant.TRUE, i32(random.nextInt()));
            default -> {}
        }
        write(pick(uniform), b.load(I32, memory, i32(0), Constant.TRUE));
        barrier();
    }

    private void swap(List<Value> variables) {
        Value first = read(variables.get(0));
        write(variables.get(0), read(variables.get(1)));
        write(variables.get(1), first);
    }

    private Value condition() {
        if (random.nextInt(4 * divergence) == 0) {
            return random.nextBoolean()
                    ? read(flag)
                    : b.op(Op.ULT, index(), i32(random.nextInt(size + 1)));
        }
        Value bit = b.op(Op.AND, mostlyUniform(), i32(1 + random.nextInt(3)));
        return b.op(random.nextInt(3) == 0 ? Op.INE : Op.IEQ, bit, i32(0));
    }

    private Value mostlyUniform() {
        return random.nextInt(divergence) == 0 ? expression(1) : uniformExpression();
    }

    private Value uniformExpression() {
        Value scaled = Ints.timesPlus(b, read(pick(uniform)), 5, i32(random.nextInt(9)));
        return b.op(OPS[random.nextInt(3)], scaled, read(pick(uniform)));
    }

    private Value expression(int depth) {
        return switch (random.nextInt(depth == 0 ? 5 : 10)) {
            case 0 -> uniformExpression();
            case 1 -> input(Builtin.LOCAL_INVOCATION_ID, random.nextInt(Extent.AXES));
            case 2, 3, 4 -> read(pick(varying));
            case 5 -> element();
            case 6 -> subgroups ? b.op(Op.BALLOT, I32, condition()) : index();
            default ->
                    b.op(
                            OPS[random.nextInt(OPS.length)],
                            expression(depth - 1),
                            expression(depth - 1));
        };
    }

    private Value element() {
        Value value = read(elementPointer());
        return value.type() == F64 ? halves(value) : value;
    }

    /** Sometimes out of range. */
    private Value elementPointer() {
        Value array = pick(arrays);
        Type type = new PointerType(pointee(array).element(0));
        return b.op(Op.ACCESS, type, array, b.op(Op.AND, expression(0), i32(ARRAY)));
    }

    private Value halves(Value value) {
        return Ints.timesPlus(b, b.op(Op.HIGH_WORD, I32, value), 7, b.op(Op.LOW_WORD, I32, value));
    }

    private Value variable(Type type) {
        return b.emit(Op.VAR, new PointerType(type), 0, "v");
    }

    private Value read(Value pointer) {
        return b.op(Op.READ, pointee(pointer), pointer);
    }

    private void write(Value pointer, Value value) {
        boolean widens = !pointee(pointer).equals(value.type());
        Value given = widens ? b.op(Op.PACK_64, F64, value, b.op(Op.NOT, value)) : value;
        b.op(Op.WRITE, SpecialType.VOID, pointer, given);
    }

    private static Type pointee(Value pointer) {
        return ((PointerType) pointer.type()).pointee();
    }

    private Value index() {
        return input(Builtin.LOCAL_INVOCATION_INDEX, 0);
    }

    private Value input(Builtin builtin, int axis) {
        return b.emit(Op.INPUT, I32, axis, builtin);
    }

    private void barrier() {
        b.op(Op.BARRIER, SpecialType.VOID);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
