package inga.kernel.compute;

import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.opt.Uniformity;
import inga.types.ScalarType;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Rewrites a loop's counter that starts at a function of the ids and moves in uniform steps, as in
 * {@code for (i = id; i < n; i += size)}, as that start plus a uniform counter. It then needs no
 * memory across barriers, and what it indexes can be accessed as a vector.
 */
final class SplitCounters extends Rewriter {
    /** By id: whether an integer is made of ids and uniform values. Such parameters are split. */
    private final boolean[] ofIds;

    private final Uniformity uniformity;
    private boolean found;

    private static final class Sources implements Predicate<Inst> {
        @Override
        public boolean test(Inst inst) {
            return Inputs.varies(inst);
        }
    }

    private SplitCounters(Function source, Simplifier simplifier) {
        super(source, simplifier);
        ofIds = new boolean[source.valueCount()];
        uniformity = Uniformity.of(source, new Sources());
        for (Inst inst : source.instructions()) {
            if (inst instanceof Construct loop) {
                for (Param param : loop.params()) {
                    ofIds[param.id()] = isOfIds(loop.arg(param.index())) && stepsUniformly(param);
                    found |= ofIds[param.id()];
                }
            } else {
                ofIds[inst.id()] = Inputs.varies(inst) || combinesIds(inst);
            }
        }
    }

    static Function run(Function invocation, Simplifier simplifier) {
        SplitCounters pass = new SplitCounters(invocation, simplifier);
        return pass.found ? pass.run() : invocation;
    }

    @Override
    protected void receive(List<Param> receivers, List<Value> values) {
        super.receive(receivers, values);
        for (Param param : receivers) {
            if (isOfIds(param)) {
                Value start = get(Objects.requireNonNull(param.owner()).arg(param.index()));
                set(param, b.op(Op.IADD, start, values.get(param.index())));
            }
        }
    }

    @Override
    protected List<Value> send(Inst jump, List<Param> receivers) {
        List<Value> values = super.send(jump, receivers);
        for (Param param : receivers) {
            int index = param.index();
            if (isOfIds(param) && jump.op() == Op.REPEAT) {
                Inst next = (Inst) jump.arg(index);
                Value counter = target(jump.target()).params().get(index);
                values.set(index, b.op(next.op(), counter, get(step(next, param))));
            } else if (isOfIds(param)) {
                values.set(index, Constant.i32(0));
            }
        }
        return values;
    }

    private boolean isOfIds(Value value) {
        return value instanceof Definition definition && ofIds[definition.id()];
    }

    private boolean combinesIds(Inst inst) {
        if (inst.type() != ScalarType.I32 || !inst.op().isComponentWise()) {
            return false;
        }
        for (Value arg : inst.args()) {
            if (uniformity.isVarying(arg) && !isOfIds(arg)) {
                return false;
            }
        }
        return uniformity.isVarying(inst);
    }

    private boolean stepsUniformly(Param param) {
        Inst repeat = param.block().terminator();
        if (repeat.op() != Op.REPEAT || !(repeat.arg(param.index()) instanceof Inst next)) {
            return false;
        }
        boolean steps =
                next.op() == Op.IADD
                        ? next.args().contains(param)
                        : next.op() == Op.ISUB && next.arg(0) == param;
        return steps && !uniformity.isVarying(step(next, param));
    }

    private static Value step(Inst next, Param param) {
        return next.arg(next.arg(0) == param ? 1 : 0);
    }
}
