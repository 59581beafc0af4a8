package inga.kernel.compute;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Value;

/**
 * Copies the code of an invocation into one loop over the chunks. Barriers are dropped, which is
 * right if there is one chunk, since its lanes run in lockstep.
 */
class InvocationCopier extends Rewriter {
    protected final Chunks chunks;

    InvocationCopier(Function invocation, Builder builder, Chunks chunks) {
        super(invocation, builder);
        this.chunks = chunks;
    }

    /** Builds the code of a whole workgroup. */
    void copyWorkgroup() {
        chunks.begin();
        chunks.select(Constant.TRUE);
        visit(source.body());
        chunks.end();
    }

    @Override
    protected void visit(Inst inst) {
        if (inst.op() == Op.RETURN && inst.block() != source.body()) {
            throw new IllegalArgumentException("an invocation may return only at its end");
        }
        if (inst.op() != Op.RETURN && inst.op() != Op.BARRIER) {
            super.visit(inst);
        }
    }

    @Override
    protected Value rewrite(Inst inst) {
        return inst.op() == Op.INPUT ? chunks.input(inst) : super.rewrite(inst);
    }
}
