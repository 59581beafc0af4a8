package inga.kernel;

import inga.ir.Builder;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Value;
import inga.lower.Resources;
import inga.source.Refusal;
import inga.types.SpecialType;

import java.util.List;

/** What one kind of kernel adds to the {@link Pipeline}. */
public interface Harness extends Resources {
    /** Builds one invocation in the high IR, without calls. It returns a scalar or nothing. */
    default Function link(Linker linker, Plan.Node root) {
        Builder b = new Builder(new Function("main", SpecialType.VOID, List.of()));
        linker.call(b, root, List.<Value>of());
        return b.finish();
    }

    /** Expands the high ops that only this stage has. */
    default Function expand(Function linked) {
        return linked;
    }

    /** Places the blocks and counters that are not among the {@link Unit#uniforms}. */
    @Override
    default Placement place(Global global, int element, Builder builder) {
        throw new Refusal(
                builder.span(), "only compute shaders can use storage blocks and atomic counters");
    }
}
