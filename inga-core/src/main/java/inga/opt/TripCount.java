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
import java.util.List;

/** Runs the part of a loop that depends on constants alone, to find when the loop ends. */
final class TripCount {
    static final int UNKNOWN = -1;

    /** The most definitions that a value may depend on and still count as known. */
    private static final int MAX_SLICE = 32;

    private final Construct loop;
    private final Inst repeat;

    /** What some value depends on; an instruction comes after the instructions that it uses. */
    private final List<Definition> slice = new ArrayList<>();

    private final long[] bits = new long[MAX_SLICE];

    private TripCount(Construct loop) {
        this.loop = loop;
        repeat = loop.body().terminator();
    }

    /** How often a loop repeats at most, or {@link #UNKNOWN} if that may pass a limit. */
    static int of(Construct loop, int limit) {
        int least = UNKNOWN;
        for (LoopTest test : LoopTest.of(loop)) {
            TripCount trips = new TripCount(loop);
            if (trips.collect(test.condition())) {
                int count = trips.run(test, least == UNKNOWN ? limit : least);
                least = count == UNKNOWN ? least : count;
            }
        }
        return least;
    }

    /** Whether a loop's parameter is a known constant in each turn. */
    static boolean isKnown(Param param, Construct loop) {
        return new TripCount(loop).collect(param);
    }

    /** Fills the slice, and says whether it holds nothing but arithmetic on constants. */
    private boolean collect(Value value) {
        boolean known = repeat.op() == Op.REPEAT && add(value, 0);
        for (int i = 0; known && i < slice.size(); i++) {
            known = !(slice.get(i) instanceof Param param) || add(repeat.arg(param.index()), 0);
        }
        return known;
    }

    private boolean add(Value value, int depth) {
        if (!(value.type() instanceof ScalarType) || depth > MAX_SLICE) {
            return false;
        }
        if (!(value instanceof Definition definition) || slice.contains(definition)) {
            return true;
        }
        boolean known =
                value instanceof Param param
                        ? param.owner() == loop && loop.arg(param.index()) instanceof Constant
                        : ((Inst) value).op().isEvaluable();
        for (int i = 0; known && value instanceof Inst inst && i < inst.argCount(); i++) {
            known = add(inst.arg(i), depth + 1);
        }
        return known && slice.size() < MAX_SLICE && slice.add(definition);
    }

    private int run(LoopTest test, int limit) {
        long[] passed = new long[slice.size()];
        for (int turn = 0; turn <= limit; turn++) {
            for (int i = 0; i < passed.length; i++) {
                if (slice.get(i) instanceof Param param) {
                    passed[i] = bits((turn == 0 ? loop : repeat).arg(param.index()));
                }
            }
            for (int i = 0; i < passed.length; i++) {
                bits[i] = slice.get(i) instanceof Inst inst ? evaluate(inst) : passed[i];
            }
            if ((bits(test.condition()) != 0) != test.stays()) {
                return turn;
            }
        }
        return UNKNOWN;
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
        return value instanceof Constant known ? known.bits() : bits[slice.indexOf(value)];
    }
}
