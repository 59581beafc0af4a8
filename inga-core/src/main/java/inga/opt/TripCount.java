package inga.opt;

import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Semantics;
import inga.ir.Value;
import inga.types.ScalarType;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the part of a loop that depends on constants alone, to find when the loop ends. */
final class TripCount {
    static final int UNKNOWN = -1;

    /** The most instructions that a loop's tests may depend on. */
    private static final int MAX_SLICE = 64;

    private final Construct loop;
    private final Inst repeat;

    /** The parameters and instructions of the loop that are constant in each turn. */
    private final Set<Value> constant = new HashSet<>();

    private final Map<Value, Long> bits = new HashMap<>();

    TripCount(Construct loop) {
        this.loop = loop;
        repeat = loop.body().terminator();
        List<Param> params = new ArrayList<>();
        for (Param param : loop.params()) {
            if (repeat.op() == Op.REPEAT && isConstant(loop.arg(param.index()))) {
                params.add(param);
            }
        }
        while (!params.isEmpty() && !settle(params)) {
            constant.clear();
        }
    }

    /** Whether a parameter, or an instruction directly in the body, is known in each turn. */
    boolean isConstant(Value value) {
        return value instanceof Constant
                ? value.type() instanceof ScalarType
                : constant.contains(value);
    }

    /** Assumes that some parameters are constant, and drops those whose next value then is not. */
    private boolean settle(List<Param> params) {
        constant.addAll(params);
        for (Inst inst : loop.body().insts()) {
            boolean known = inst.op().isEvaluable() && inst.type() instanceof ScalarType;
            for (int i = 0; known && i < inst.argCount(); i++) {
                known = isConstant(inst.arg(i));
            }
            if (known) {
                constant.add(inst);
            }
        }
        int count = params.size();
        for (int i = count - 1; i >= 0; i--) {
            if (!isConstant(repeat.arg(params.get(i).index()))) {
                params.remove(i);
            }
        }
        return params.size() == count;
    }

    /** How often the loop repeats at most, or {@link #UNKNOWN} if that may pass a limit. */
    int repeats(int limit) {
        List<LoopTest> tests = new ArrayList<>();
        Set<Value> slice = new HashSet<>();
        for (LoopTest test : LoopTest.of(loop)) {
            if (isConstant(test.condition())) {
                tests.add(test);
                collect(test.condition(), slice);
            }
        }
        if (tests.isEmpty() || slice.size() > MAX_SLICE) {
            return UNKNOWN;
        }
        List<Param> params = within(slice, loop.params());
        List<Inst> insts = within(slice, loop.body().insts());
        for (int turn = 0; turn <= limit; turn++) {
            pass(turn == 0 ? loop : repeat, params);
            for (Inst inst : insts) {
                bits.put(inst, evaluate(inst));
            }
            for (LoopTest test : tests) {
                if ((bits(test.condition()) != 0) != test.stays()) {
                    return turn;
                }
            }
        }
        return UNKNOWN;
    }

    private void collect(Value value, Set<Value> slice) {
        if (value instanceof Constant || slice.size() > MAX_SLICE || !slice.add(value)) {
            return;
        }
        if (value instanceof Param param) {
            collect(repeat.arg(param.index()), slice);
        } else {
            for (Value arg : ((Inst) value).args()) {
                collect(arg, slice);
            }
        }
    }

    private static <T extends Definition> List<T> within(Set<Value> slice, List<T> all) {
        List<T> some = new ArrayList<>();
        for (T definition : all) {
            if (slice.contains(definition)) {
                some.add(definition);
            }
        }
        return some;
    }

    private void pass(Inst jump, List<Param> params) {
        long[] next = new long[params.size()];
        for (int i = 0; i < next.length; i++) {
            next[i] = bits(jump.arg(params.get(i).index()));
        }
        for (int i = 0; i < next.length; i++) {
            bits.put(params.get(i), next[i]);
        }
    }

    private long evaluate(Inst inst) {
        long[] args = new long[3];
        for (int i = 0; i < inst.argCount(); i++) {
            args[i] = bits(inst.arg(i));
        }
        ScalarType from = inst.arg(0).type().scalar();
        return Semantics.eval(inst.op(), inst.type().scalar(), from, args[0], args[1], args[2]);
    }

    private long bits(Value value) {
        return value instanceof Constant known ? known.bits() : bits.getOrDefault(value, 0L);
    }
}
