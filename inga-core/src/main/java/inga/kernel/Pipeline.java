package inga.kernel;

import inga.ir.Function;
import inga.ir.Op;
import inga.ir.Simplifier;
import inga.lower.Expand;
import inga.lower.Scalarize;
import inga.opt.Algebra;
import inga.opt.FuseMultiplyAdd;
import inga.opt.HoistInvariants;
import inga.opt.Optimizer;
import inga.opt.OrderExtremes;
import inga.opt.PassRunner;
import inga.opt.RemoveDead;
import inga.opt.RemoveGuards;

/**
 * The passes from a program to a kernel. Every rewrite that can change a value is in {@link
 * #invocation}, which knows no back end and no lane count, so that all give the same bits.
 *
 * @param optimizes false to run only the passes that a back end needs
 */
public record Pipeline(boolean optimizes, PassRunner passes) {
    /** The code of one invocation: core ops, and the inputs that a kernel supplies. */
    public Function invocation(Plan plan, Harness harness) {
        boolean fast = optimizes && !plan.isExact();
        Simplifier rules = fast ? Algebra.FAST : exact();
        Linker linker = new Linker(harness);

        Function f = passes.after("link", harness.link(linker, plan.root()));
        f = passes.after("expand-stage", harness.expand(f));
        f = passes.after("scalarize", Scalarize.run(f, rules, linker), Op.Level.MACRO);
        if (optimizes) {
            f = Optimizer.optimize(f, rules, passes);
        }
        if (fast) {
            f = passes.after("fuse", FuseMultiplyAdd.run(f, exact()), Op.Level.MACRO);
            f = passes.after("order-extremes", OrderExtremes.run(f, exact()), Op.Level.MACRO);
        }
        f = passes.after("expand", Expand.run(f, exact()), Op.Level.MACRO);
        return passes.after("remove-dead", RemoveDead.run(f, exact()), Op.Level.MACRO);
    }

    /** Takes an invocation that a stage has wrapped in its loops to what a back end wants. */
    public Function kernel(Function wrapped) {
        Function f = passes.after("wrap", wrapped, Op.Level.CORE);
        if (optimizes) {
            f = passes.after("hoist", HoistInvariants.run(f, exact()), Op.Level.CORE);
            f = passes.after("remove-dead", RemoveDead.run(f, exact()), Op.Level.CORE);
            f = passes.after("remove-guards", RemoveGuards.run(f, exact()), Op.Level.CORE);
        }
        return f;
    }

    /** The rules to build with once the back ends have parted. */
    public Simplifier exact() {
        return optimizes ? Algebra.EXACT : Simplifier.NONE;
    }
}
