package inga.opt;

import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Param;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;

import java.util.ArrayList;
import java.util.List;

/**
 * Drops the instructions, constructs, results and loop parameters that no effect depends on, and
 * the results and parameters that only ever have one value.
 */
public final class RemoveDead extends Rewriter {
    /** Simplifying while copying may leave new dead code, which another round removes. */
    private static final int MAX_ROUNDS = 4;

    private final Liveness liveness;

    private RemoveDead(Function source, Simplifier simplifier, Liveness liveness) {
        super(source, simplifier);
        this.liveness = liveness;
    }

    /** Gives the function itself if nothing in it is dead. */
    public static Function run(Function function, Simplifier simplifier) {
        Function result = function;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Liveness liveness = new Liveness(result);
            if (!liveness.isAnyDead()) {
                break;
            }
            result = new RemoveDead(result, simplifier, liveness).run();
        }
        return result;
    }

    @Override
    protected Value get(Value old) {
        return super.get(liveness.resolve(old));
    }

    @Override
    protected void visit(Inst inst) {
        if (liveness.isLive(inst) || Liveness.isJump(inst)) {
            super.visit(inst);
        }
    }

    @Override
    protected List<Value> send(Inst jump, List<Param> receivers) {
        List<Value> values = new ArrayList<>();
        for (Param receiver : receivers) {
            if (liveness.isLive(receiver)) {
                values.add(get(jump.arg(receiver.index())));
            }
        }
        return values;
    }

    @Override
    protected void receive(List<Param> receivers, List<Value> values) {
        int next = 0;
        for (Param receiver : receivers) {
            if (liveness.isLive(receiver)) {
                set(receiver, values.get(next++));
            }
        }
    }
}
