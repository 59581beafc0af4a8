package inga.fuzz;

import static inga.ir.Constant.i32;
import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.F64;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Signature;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.SpecialType;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Makes a kernel of core ops from a seed. It always ends, has no races between lanes, and shows no
 * NaN's bits, so every way to run it must leave the same buffers; {@link KernelCase} runs it.
 *
 * <p>Statements are numbered, and any can be left out without changing the others, for shrinking.
 */
public final class RandomKernel {
    static final int ARGUMENTS = 4;
    static final int OUTPUT_ROWS = 256;

    private static final int MAX_DEPTH = 5;

    private static final List<Op> ARITHMETIC =
            Arrays.stream(Op.values())
                    .filter(op -> op.level() == Op.Level.CORE && op.signature().infersResult())
                    .toList();

    private record Target(Construct construct, List<ScalarType> results) {}

    private final Builder b = new Builder(new Function("kernel", SpecialType.VOID, List.of()));
    private final Choices choices;
    private final RandomAccesses accesses;
    private final int lanes;
    private final BitSet omitted;
    private final List<ScalarType> types = new ArrayList<>(List.of(BOOL, I32, I32, F32, F32));
    private final boolean crossesLanes;
    private final List<Target> targets = new ArrayList<>();
    private final Memory output = Memory.buffer("output", 2, false);
    private int outputRows;
    private int statements;
    private int budget;

    /** Makes the kernel of a seed, without some of its statements. */
    public RandomKernel(long seed, int lanes, BitSet omitted) {
        this.lanes = lanes;
        this.omitted = omitted;
        choices = new Choices(seed);
        accesses = new RandomAccesses(b, choices, lanes);
        if (choices.oneIn(3)) {
            types.add(F64);
        }
        crossesLanes = choices.oneIn(2) && lanes == Subgroup.SIZE;
        budget = 20 + choices.below(choices.oneIn(4) ? 250 : 80);
        addInputs();
        if (choices.oneIn(2)) {
            accesses.startShared();
        }
        int mark = choices.mark();
        while (budget > 0) {
            statement();
        }
        // Using everything at the end keeps it alive, and the registers full.
        int odds = 1 + choices.below(4);
        for (Value value : choices.release(mark)) {
            if (choices.oneIn(odds)) {
                omittable(() -> observe(value));
            }
        }
        for (Value bin : accesses.readSharedBins()) {
            omittable(() -> observe(bin));
        }
        b.finish();
    }

    public Function kernel() {
        return b.function();
    }

    public int statements() {
        return statements;
    }

    private void addInputs() {
        Value lane = b.op(Op.LANE_INDEX, I32);
        for (int i = 0; i < ARGUMENTS; i++) {
            choices.add(b.argument(i), true);
        }
        choices.add(b.op(Op.SLT, b.argument(0), b.argument(1)), true);
        choices.add(lane, false);
        Value mixed =
                b.op(
                        Op.USHR,
                        b.op(Op.IMUL, b.op(Op.IADD, lane, b.argument(3)), i32(0x9E3779B1)),
                        i32(24));
        choices.add(mixed, false);
        choices.add(b.op(Op.SLT, mixed, i32(128)), false);
        for (ScalarType type : types.subList(4, types.size())) {
            choices.add(b.op(Op.S_TO_F, type, b.argument(2)), true);
            choices.add(
                    b.op(Op.FMUL, b.op(Op.S_TO_F, type, mixed), Constant.ofFloat(type, 0.03)),
                    false);
        }
    }

    /** What is omitted is built where nothing leads, so that it makes the same choices. */
    private void omittable(Runnable statement) {
        boolean omit = omitted.get(statements++);
        if (omit) {
            b.exit(b.beginScope(), List.of());
        }
        statement.run();
        if (omit) {
            b.end();
        }
    }

    private void statement() {
        budget--;
        omittable(this::anyStatement);
    }

    private void anyStatement() {
        switch (choices.below(targets.size() < MAX_DEPTH ? 32 : 27)) {
            case 0, 1 -> conversion();
            case 2, 3 -> accesses.loadReadOnly();
            case 4, 5 -> accesses.accessRegion();
            case 6, 7, 8 -> accesses.accessLocal();
            case 9 ->
                    choices.among(
                                    List.<Runnable>of(
                                            accesses::atomic,
                                            accesses::storeUniform,
                                            accesses::declareLocal))
                            .run();
            case 10 -> acrossLanes();
            case 11 -> observe(choices.value(choices.among(types)));
            case 12, 13, 14 -> exitSometimes();
            case 15 -> choices.add(accesses.nearlyLinear(choices.below(3)), false);
            case 16 -> accesses.atomic();
            case 27, 28, 29 -> construct(Op.IF);
            case 30 -> construct(Op.LOOP);
            case 31 -> construct(choices.oneIn(3) ? Op.LOOP : Op.SCOPE);
            default -> arithmetic();
        }
    }

    private void arithmetic() {
        Op op = choices.oneIn(10) ? Op.SELECT : choices.among(ARITHMETIC);
        Signature signature = op.signature();
        ScalarType type = choices.among(types.stream().filter(signature::accepts).toList());
        boolean uniform = choices.oneIn(4);
        Value[] args = new Value[signature.arity()];
        for (int i = 0; i < args.length; i++) {
            args[i] =
                    choices.value(
                            op == Op.SELECT && i == 0 ? BOOL : type, uniform || choices.oneIn(5));
        }
        choices.add(b.op(op, args), uniform);
    }

    private void conversion() {
        boolean uniform = choices.oneIn(4);
        ScalarType real = choices.among(types.subList(4, types.size()));
        Value integer = choices.value(I32, uniform);
        Value number = choices.value(real, uniform);
        Op word = choices.oneIn(2) ? Op.LOW_WORD : Op.HIGH_WORD;
        choices.add(
                switch (choices.below(5)) {
                    case 0 -> b.op(Op.S_TO_F, real, integer);
                    case 1 -> b.op(Op.F_TO_S, I32, number);
                    case 2 ->
                            b.op(real == F32 ? Op.BITCAST : word, I32, accesses.canonical(number));
                    case 3 ->
                            real == F32
                                    ? b.op(Op.BITCAST, F32, integer)
                                    : b.op(Op.PACK_64, F64, integer, choices.value(I32, uniform));
                    default ->
                            real == F32 && !types.contains(F64)
                                    ? number
                                    : b.op(Op.F_TO_F, real == F32 ? F64 : F32, number);
                },
                uniform);
    }

    private void acrossLanes() {
        ScalarType type = choices.oneIn(2) ? I32 : F32;
        Value value = choices.value(type);
        int kind = choices.below(crossesLanes ? 3 : 1);
        if (kind == 0) {
            choices.add(b.emit(Op.QUAD_SWIZZLE, type, choices.below(256), null, value), false);
        } else if (kind == 1) {
            choices.add(b.op(Op.BALLOT, I32, choices.value(BOOL)), true);
        } else {
            Value from = b.op(Op.AND, choices.value(I32), i32(choices.among(List.of(15, 31, -1))));
            choices.add(b.op(Op.SHUFFLE, type, value, from), false);
        }
    }

    private void observe(Value value) {
        Value shown = accesses.canonical(value);
        if (value.type() == BOOL) {
            shown = b.op(Op.SELECT, value, i32(1), i32(2));
        } else if (value.type() == F64) {
            shown = b.op(Op.XOR, b.op(Op.LOW_WORD, I32, shown), b.op(Op.HIGH_WORD, I32, shown));
        }
        Value index =
                b.op(Op.IADD, b.op(Op.LANE_INDEX, I32), i32(outputRows++ % OUTPUT_ROWS * lanes));
        b.store(b.memory(output), index, Constant.TRUE, shown);
    }

    private Value condition() {
        boolean uniform = choices.oneIn(3);
        if (choices.oneIn(3)) {
            return choices.value(BOOL, uniform);
        }
        if (!uniform && choices.oneIn(4)) {
            Op op = choices.among(List.of(Op.SLT, Op.SLE, Op.ULT, Op.ULE));
            Value linear = accesses.nearlyLinear(choices.below(2));
            Value level = choices.value(I32, true);
            return choices.oneIn(2) ? b.op(op, linear, level) : b.op(op, level, linear);
        }
        Value bit = b.op(Op.AND, choices.value(I32, uniform), i32(1 + choices.below(7)));
        return b.op(choices.oneIn(2) ? Op.IEQ : Op.INE, bit, i32(0));
    }

    private List<Value> values(List<ScalarType> wanted, boolean uniform) {
        List<Value> values = new ArrayList<>();
        for (ScalarType type : wanted) {
            values.add(choices.value(type, uniform));
        }
        return values;
    }

    private List<ScalarType> someTypes() {
        List<ScalarType> some = new ArrayList<>();
        for (int i = choices.below(choices.oneIn(8) ? 24 : 4); i > 0; i--) {
            some.add(choices.among(types));
        }
        return some;
    }

    private void exitSometimes() {
        if (targets.isEmpty()) {
            arithmetic();
            return;
        }
        Target target = choices.among(targets);
        List<Value> results = values(target.results, choices.oneIn(4));
        do {
            b.exitIf(condition(), target.construct, results);
        } while (choices.oneIn(4));
    }

    private void construct(Op op) {
        List<ScalarType> results = someTypes();
        if (op == Op.LOOP) {
            loop(results);
        } else {
            targets.add(new Target(op == Op.IF ? b.beginIf(condition()) : b.beginScope(), results));
            block(this::leave);
            if (op == Op.IF) {
                b.beginElse();
                block(this::leave);
            }
        }
        targets.removeLast();
        List<Value> given = b.end();
        for (int i = 0; i < results.size(); i++) {
            choices.add(
                    given.isEmpty() ? Constant.zero(results.get(i)) : given.get(i),
                    choices.oneIn(8));
        }
    }

    private void leave() {
        Target target = choices.oneIn(6) ? choices.among(targets) : targets.getLast();
        b.exit(target.construct, values(target.results, choices.oneIn(4)));
    }

    private void block(Runnable ending) {
        int values = choices.mark();
        int locals = accesses.markLocals();
        for (int i = choices.below(choices.oneIn(2) ? 3 : 12); i > 0 && budget > 0; i--) {
            statement();
        }
        ending.run();
        choices.release(values);
        accesses.releaseLocals(locals);
    }

    private void loop(List<ScalarType> results) {
        int step = choices.among(List.of(1, 1, 1, 2, -1));
        Value span =
                choices.oneIn(2)
                        ? i32(choices.below(6))
                        : b.op(Op.AND, choices.value(I32, choices.oneIn(2)), i32(3));
        List<ScalarType> carried = someTypes();
        boolean uniform = choices.oneIn(4);
        List<Value> first = values(carried, uniform);
        // Some count from the lane's number in large steps, as a loop over a buffer does.
        boolean strided = step > 0 && choices.oneIn(5);
        int stride = strided ? lanes / 2 * step : step;
        Value limit = strided ? b.op(Op.IMUL, span, i32(lanes / 2 + 1)) : span;
        first.add(strided ? b.op(Op.LANE_INDEX, I32) : step > 0 ? i32(0) : span);
        Construct loop = b.beginLoop(first);
        targets.add(new Target(loop, results));
        int mark = choices.mark();
        Value counter = loop.params().getLast();
        loop.params().forEach(param -> choices.add(param, uniform || param == counter));
        Runnable test =
                () -> {
                    Value done =
                            step > 0 ? b.op(Op.SLE, limit, counter) : b.op(Op.SLT, counter, i32(0));
                    done = choices.oneIn(4) ? b.op(Op.OR, done, condition()) : done;
                    b.exitIf(done, loop, values(results, uniform));
                };
        boolean testsFirst = !choices.oneIn(4);
        if (testsFirst) {
            test.run();
        }
        if (choices.oneIn(3)) {
            omittable(() -> accesses.loadBelow(counter, limit));
        }
        block(
                () -> {
                    if (!testsFirst) {
                        test.run();
                    }
                    List<Value> next = values(carried, uniform);
                    next.add(b.op(Op.IADD, counter, i32(stride)));
                    b.repeat(next);
                });
        choices.release(mark);
    }
}
