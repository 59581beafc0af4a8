package inga.emit;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the variables that belong to loops, and the loops that GLSL ES 1.00 and Skia accept. */
final class Loops {
    /** Skia refuses a loop that runs this many times. */
    private static final int TOO_MANY_TRIPS = 100_000;

    private final Map<Inst, Value> variables = new HashMap<>();
    private final Set<Value> counters = new HashSet<>();
    private final int[] lastUse;
    private final int[] otherThanReads;

    Loops(Function function) {
        lastUse = new int[function.valueCount()];
        otherThanReads = new int[function.valueCount()];
        List<Inst> all = function.instructions();
        for (Inst inst : all) {
            for (Value arg : inst.args()) {
                if (arg instanceof Inst used) {
                    lastUse[used.id()] = inst.id();
                    otherThanReads[used.id()] += inst.op() == Op.READ ? 0 : 1;
                }
            }
        }
        for (int i = 2; i < all.size(); i++) {
            if (all.get(i).op() == Op.LOOP) {
                examine(all.get(i - 2), all.get(i - 1), (Construct) all.get(i));
            }
        }
    }

    /** Whether a variable is declared just before a loop, and is not used after it. */
    boolean owns(Inst loop, Value variable) {
        return variable.equals(variables.get(loop));
    }

    /** Whether a variable goes from a constant to a constant in constant steps. */
    boolean isCounter(Value variable) {
        return counters.contains(variable);
    }

    boolean isCounted(Construct loop) {
        return counters.contains(variables.get(loop));
    }

    private void examine(Inst variable, Inst start, Construct loop) {
        if (variable.op() != Op.VAR
                || start.op() != Op.WRITE
                || start.arg(0) != variable
                || !loop.params().isEmpty()
                || !loop.results().isEmpty()
                || lastUse[variable.id()] > loop.body().terminator().id()) {
            return;
        }
        variables.put(loop, variable);
        List<Inst> body = loop.body().insts();
        // A read, a comparison, a negation and a test; then a read, a sum, a write and a repeat.
        if (body.size() < 8 || otherThanReads[variable.id()] != 2) {
            return;
        }
        Inst compare = body.get(1);
        Inst sum = body.get(body.size() - 3);
        Inst write = body.get(body.size() - 2);
        if (start.arg(1) instanceof Constant first
                && first.type() instanceof ScalarType
                && isTest(body.get(3), loop)
                && body.get(3).arg(0) == body.get(2)
                && body.get(2).op() == Op.NOT
                && body.get(2).arg(0) == compare
                && write.op() == Op.WRITE
                && write.args().equals(List.of(variable, sum))
                && loop.body().terminator().op() == Op.REPEAT
                && ends(first, compare, sum, variable)) {
            counters.add(variable);
        }
    }

    /** Whether an instruction does nothing but leave a loop if its condition holds. */
    static boolean isTest(Inst inst, Construct loop) {
        return inst.op() == Op.IF
                && inst instanceof Construct branch
                && onlyLeaves(branch.body(), loop)
                && onlyLeaves(branch.blocks().getLast(), branch);
    }

    private static boolean onlyLeaves(Block block, Construct target) {
        Inst first = block.insts().getFirst();
        return first.op() == Op.EXIT && first.argCount() == 0 && first.target() == target;
    }

    private static boolean ends(Constant first, Inst compare, Inst sum, Inst variable) {
        boolean down = sum.op() == Op.ISUB || sum.op() == Op.FSUB;
        if ((!down && sum.op() != Op.IADD && sum.op() != Op.FADD)
                || !isRead(sum.arg(0), variable)
                || !(sum.arg(1) instanceof Constant step)
                || compare.argCount() != 2) {
            return false;
        }
        int side = compare.arg(0) instanceof Constant ? 1 : 0;
        if (!isRead(compare.arg(side), variable)
                || !(compare.arg(1 - side) instanceof Constant limit)) {
            return false;
        }
        double stride = down ? -number(step) : number(step);
        double gap = number(limit) - number(first);
        double trips = gap / stride;
        boolean towards = side == 0 ? stride > 0 : stride < 0;
        return switch (compare.op()) {
            case FLT, FLE, SLT, SLE, ULT, ULE -> towards && trips < TOO_MANY_TRIPS - 1;
            case FNE, INE -> trips >= 0 && trips < TOO_MANY_TRIPS && trips == Math.rint(trips);
            case FEQ, IEQ -> stride != 0;
            default -> false;
        };
    }

    private static boolean isRead(Value value, Inst variable) {
        return value.is(Op.READ) && ((Inst) value).arg(0) == variable;
    }

    private static double number(Constant value) {
        ScalarType type = value.type().scalar();
        return type.isFloat()
                ? value.asDouble()
                : (double) (type.isSigned() ? value.signed() : value.bits());
    }
}
