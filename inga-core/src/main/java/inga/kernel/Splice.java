package inga.kernel;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Value;

import java.util.List;

/** Copies a function that returns only at its end to the cursor of a builder. */
public class Splice extends Rewriter {
    private Value result;

    public Splice(Function source, Builder builder) {
        super(source, builder);
        result = Constant.zero(source.returnType());
    }

    /** Makes the copy, and gives what it returns. */
    public final Value call(List<Value> arguments) {
        receive(source.params(), arguments);
        visit(source.body());
        return result;
    }

    @Override
    protected void visit(Inst inst) {
        if (inst.op() != Op.RETURN) {
            super.visit(inst);
        } else if (inst.argCount() > 0) {
            result = get(inst.arg(0));
        }
    }
}
