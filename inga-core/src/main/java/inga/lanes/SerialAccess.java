package inga.lanes;

import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Hint;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.SpecialType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Makes the accesses that machines have no vector instruction for, one lane after another. Operands
 * and results pass through rows of a scratch memory, a word for each lane.
 */
final class SerialAccess {
    /** Two for a result, one for the index, and four for two operands of 64 bits. */
    private static final int ROWS = 7;

    private final Spreads spreads;
    private final Builder b;
    private final Memory scratch;

    /** What is done for each lane. */
    private abstract static class Step {
        /** Gives the lane's result, if there is one, from its scalar operands. */
        abstract @Nullable Value run(Value[] operands);
    }

    SerialAccess(Spreads spreads) {
        this.spreads = spreads;
        b = spreads.b;
        // One more word holds a running total.
        scratch = Memory.shared("lanes", ROWS * spreads.lanes + 1);
    }

    Spread load(Access access, int bytes) {
        Step step =
                new Step() {
                    @Override
                    Value run(Value[] operands) {
                        return b.emit(
                                Op.LOAD_NARROW,
                                ScalarType.I32,
                                bytes,
                                null,
                                access.memory,
                                operands[0]);
                    }
                };
        if (!access.index.isUniform() || !access.guard.isUniform()) {
            return forEachLane(access, 0, new Spread[0], ScalarType.I32, false, step);
        }
        Construct inRange = b.beginIf(spreads.scalar(access.guard, 0));
        Value loaded = step.run(new Value[] {spreads.scalar(access.index, 0)});
        return orZero(inRange, Objects.requireNonNull(loaded));
    }

    /** Ends an {@code if} with a word, or with zero if its condition fails. */
    private Spread orZero(Construct choice, Value word) {
        b.exit(choice, List.of(word));
        b.beginElse();
        b.exit(choice, List.of(Spreads.ZERO));
        return spreads.uniform(b.end().getFirst());
    }

    void store(Access access, int word, int bytes, Spread value) {
        Step step =
                new Step() {
                    @Override
                    @Nullable Value run(Value[] operands) {
                        b.emit(
                                Op.STORE,
                                SpecialType.VOID,
                                bytes,
                                null,
                                access.memory,
                                operands[0],
                                Constant.TRUE,
                                operands[1]);
                        return null;
                    }
                };
        forEachLane(access, word, new Spread[] {value}, null, true, step);
    }

    /** The result is meaningless unless it is {@code used}. */
    Spread atomic(Inst inst, Access access, Spread[] values, boolean used) {
        Atomic kind = inst.attribute(Atomic.class);
        ScalarType type = inst.type().scalar();
        boolean contended = access.memory.memory().kind() == Memory.Kind.BUFFER;
        if (contended
                && access.index.isUniform()
                && type == ScalarType.I32
                && kind.combine() != null) {
            return atomicOnce(kind, access, values[0], used);
        }
        Step step =
                new Step() {
                    @Override
                    @Nullable Value run(Value[] operands) {
                        Value old =
                                contended
                                        ? interlocked(kind, type, access.memory, operands)
                                        : exclusive(kind, type, access.memory, operands);
                        return used ? old : null;
                    }
                };
        return forEachLane(access, 0, values, type, !contended && kind.combine() != null, step);
    }

    /** Combines all lanes' operands first, since an interlocked instruction costs as much as 20. */
    private Spread atomicOnce(Atomic kind, Access access, Spread value, boolean used) {
        Op combine = Objects.requireNonNull(kind.combine());
        Value memory = b.memory(scratch);
        Value slot = Constant.i32(ROWS * spreads.lanes);
        int identity =
                switch (kind) {
                    case SMIN -> Integer.MAX_VALUE;
                    case SMAX -> Integer.MIN_VALUE;
                    case UMIN, AND -> -1;
                    default -> 0;
                };
        b.store(memory, slot, Constant.TRUE, Constant.i32(identity));
        Step step =
                new Step() {
                    @Override
                    @Nullable Value run(Value[] operands) {
                        Value old =
                                exclusive(
                                        kind,
                                        ScalarType.I32,
                                        memory,
                                        new Value[] {slot, operands[1]});
                        return used ? old : null;
                    }
                };
        Spread earlier = forEachLane(access, 0, new Spread[] {value}, ScalarType.I32, true, step);
        Spread mask = access.mask(spreads);
        Construct any = b.beginIf(access.guard.is(1) ? Constant.TRUE : spreads.any(mask));
        Value index = spreads.plus(spreads.scalar(access.index, 0), access.addends[0]);
        Value total = b.load(ScalarType.I32, memory, slot, Constant.TRUE);
        Value found = interlocked(kind, ScalarType.I32, access.memory, new Value[] {index, total});
        Spread old = spreads.apply(combine, ScalarType.I32, orZero(any, found), earlier);
        return spreads.select(access.guard, old, spreads.constant(Spreads.ZERO));
    }

    /** An atomic on memory that no other thread sees. */
    private Value exclusive(Atomic kind, ScalarType type, Value memory, Value[] operands) {
        Value index = operands[0];
        if (type.bits() == 64) {
            return interlocked(kind, type, memory, operands);
        }
        Value old = b.load(ScalarType.I32, memory, index, Constant.TRUE);
        Value next =
                switch (kind) {
                    case EXCHANGE -> operands[1];
                    case COMPARE_EXCHANGE ->
                            b.op(Op.SELECT, b.op(Op.IEQ, old, operands[1]), operands[2], old);
                    default -> combine(kind, type, old, operands[1]);
                };
        b.store(memory, index, Constant.TRUE, next);
        return old;
    }

    /** Targets have add, exchange and compare-exchange; the others retry until they succeed. */
    private Value interlocked(Atomic kind, ScalarType type, Value memory, Value[] operands) {
        if (kind == Atomic.ADD || kind.combine() == null) {
            List<Value> args = new ArrayList<>(List.of(memory, operands[0], Constant.TRUE));
            args.addAll(List.of(operands).subList(1, operands.length));
            return b.emit(
                    Op.ATOMIC,
                    operands[1].type(),
                    type.bits() / 8,
                    kind,
                    args.toArray(new Value[0]));
        }
        Value first = b.load(ScalarType.I32, memory, operands[0], Constant.TRUE);
        Construct loop = b.beginLoop(List.of(first));
        Value old = loop.params().getFirst();
        Value next = combine(kind, type, old, operands[1]);
        b.exitIf(b.op(Op.IEQ, next, old), loop, List.of(old));
        Value[] exchange = {operands[0], old, next};
        Value found = interlocked(Atomic.COMPARE_EXCHANGE, ScalarType.I32, memory, exchange);
        b.exitIf(b.op(Op.IEQ, found, old), loop, List.of(old));
        b.repeat(List.of(found));
        return b.end().getFirst();
    }

    private Value combine(Atomic kind, ScalarType type, Value old, Value operand) {
        Spread result =
                spreads.apply(
                        Objects.requireNonNull(kind.combine()),
                        type,
                        spreads.bitcast(spreads.uniform(old), type),
                        spreads.bitcast(spreads.uniform(operand), type));
        return spreads.scalar(spreads.bitcast(result, ScalarType.I32), 0);
    }

    /**
     * Runs a step for each lane that touches memory, in order. Its operands are the index and then
     * the values, as integers. Other lanes' results are zero.
     */
    private Spread forEachLane(
            Access access,
            int word,
            Spread[] values,
            @Nullable ScalarType resultType,
            boolean unroll,
            Step step) {
        List<Spread> rows = new ArrayList<>();
        Spread index = spreads.plus(access.index, access.addends[word]);
        Spread mask = access.mask(spreads);
        if (unroll && access.isInFrame() && !index.flat) {
            // Sending idle lanes to the spare word costs less than a mispredicted branch.
            Constant spare = Constant.i32(access.memory.memory().words() - 1);
            index = spreads.select(mask, index, spreads.constant(spare));
            mask = spreads.allLanes;
        }
        rows.add(index);
        for (Spread value : values) {
            if (value.type.bits() == 64) {
                rows.add(spreads.apply(Op.LOW_WORD, ScalarType.I32, value));
                rows.add(spreads.apply(Op.HIGH_WORD, ScalarType.I32, value));
            } else {
                rows.add(spreads.bitcast(value, ScalarType.I32));
            }
        }
        boolean wide = rows.size() > 1 + values.length;
        for (int row = 0; row < rows.size(); row++) {
            if (!rows.get(row).isUniform()) {
                write(2 + row, rows.get(row));
            }
        }
        Value all = unroll ? spreads.all(mask) : Constant.FALSE;
        b.beginIf(all);
        for (int lane = 0; lane < spreads.lanes && !all.equals(Constant.FALSE); lane++) {
            runStep(step, rows, wide, Constant.i32(lane));
        }
        b.beginElse();
        if (!all.equals(Constant.TRUE)) {
            loopOverLanes(mask, step, rows, wide);
        }
        b.end();
        if (resultType == null) {
            return mask;
        }
        Spread result =
                wide
                        ? spreads.apply(Op.PACK_64, resultType, read(0), read(1))
                        : spreads.bitcast(read(0), resultType);
        return spreads.select(access.guard, result, spreads.constant(Constant.zero(resultType)));
    }

    private void loopOverLanes(Spread mask, Step step, List<Spread> rows, boolean wide) {
        int partsPerWord = Integer.SIZE / spreads.width;
        for (int from = 0; from < spreads.parts; from += partsPerWord) {
            Value bits = spreads.bits(mask, from, Math.min(from + partsPerWord, spreads.parts));
            Construct loop = b.begin(Op.LOOP, Hint.FEW_TURNS, new Value[] {bits});
            Value left = loop.params().getFirst();
            b.exitIf(b.op(Op.IEQ, left, Spreads.ZERO), loop, List.of());
            runStep(step, rows, wide, spreads.plus(b.op(Op.FIND_LSB, left), from * spreads.width));
            b.repeat(List.of(b.op(Op.AND, left, spreads.plus(left, -1))));
            b.end();
        }
    }

    private void runStep(Step step, List<Spread> rows, boolean wide, Value lane) {
        Value memory = b.memory(scratch);
        Value index = b.op(Op.S_RESIZE, ScalarType.I64, lane);
        List<Value> operands = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            Value word =
                    rows.get(row).isUniform()
                            ? spreads.scalar(rows.get(row), 0)
                            : b.emit(
                                    Op.LOAD_ONE,
                                    ScalarType.I32,
                                    (2 + row) * spreads.lanes,
                                    null,
                                    memory,
                                    index);
            boolean high = wide && row > 0 && row % 2 == 0;
            operands.add(
                    high ? b.op(Op.PACK_64, ScalarType.I64, operands.removeLast(), word) : word);
        }
        Value result = step.run(operands.toArray(new Value[0]));
        if (result != null && wide) {
            Value high = b.op(Op.HIGH_WORD, ScalarType.I32, result);
            b.store(memory, spreads.plus(lane, spreads.lanes), Constant.TRUE, high);
            result = b.op(Op.LOW_WORD, ScalarType.I32, result);
        }
        if (result != null) {
            b.store(memory, lane, Constant.TRUE, result);
        }
    }

    /** Puts a value where {@link #exposed} finds each lane, until the next serial access. */
    void expose(Spread value) {
        write(2, value);
    }

    Value exposed(int lane) {
        int word = 2 * spreads.lanes + lane;
        return b.emit(Op.LOAD_ONE, ScalarType.I32, word, null, b.memory(scratch), Access.noIndex());
    }

    private void write(int row, Spread value) {
        for (int part = 0; part < spreads.parts; part++) {
            b.emit(
                    Op.STORE_LANES,
                    SpecialType.VOID,
                    row * spreads.lanes + part * spreads.width,
                    null,
                    b.memory(scratch),
                    Access.noIndex(),
                    spreads.vector(spreads.allLanes, part),
                    spreads.vector(value, part));
        }
    }

    private Spread read(int row) {
        Value[] vectors = new Value[spreads.parts];
        for (int part = 0; part < vectors.length; part++) {
            vectors[part] =
                    b.emit(
                            Op.LOAD_LANES,
                            spreads.vectorType(ScalarType.I32),
                            row * spreads.lanes + part * spreads.width,
                            null,
                            b.memory(scratch),
                            Access.noIndex(),
                            spreads.vector(spreads.allLanes, part));
        }
        return spreads.ofVectors(vectors, false);
    }
}
