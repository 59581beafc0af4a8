package inga.opt;

import inga.ir.Block;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.source.Refusal;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Replaces every call with the callee's body. Early returns become exits of a scope, in the entry
 * too, so the result returns only at its end.
 */
public final class Inline extends Rewriter {
    /** The most instructions that a shader may have once all its calls are inlined. */
    public static final int MAX_SIZE = 500_000;

    /** The deepest that calls and constructs, counted together, may nest. */
    public static final int MAX_DEPTH = 2000;

    /** What a function amounts to with its calls inlined. */
    private static final class Extent {
        int size;
        int depth;
        boolean returnsEarly;
    }

    private final Map<Function, Extent> extents;
    private @Nullable Construct scope;
    private List<Value> returned = List.of();

    private Inline(Function source, Builder builder, Map<Function, Extent> extents) {
        super(source, builder);
        this.extents = extents;
    }

    /**
     * Inlines all that a function calls.
     *
     * @throws Refusal if the result would pass a limit, which is known before any work is done
     */
    public static Function run(Function entry, Simplifier simplifier) {
        Map<Function, Extent> extents = new HashMap<>();
        measure(entry, 0, extents);
        Builder builder = new Builder(entry.emptyCopy(), simplifier);
        List<Value> params = List.copyOf(builder.function().params());
        List<Value> result = new Inline(entry, builder, extents).copy(params);
        builder.terminate(Op.RETURN, result.toArray(new Value[0]));
        return builder.finish();
    }

    /** Measures a function that is called at a depth. Recursion ends at the limit of depth. */
    private static Extent measure(Function function, int base, Map<Function, Extent> extents) {
        Extent extent = extents.get(function);
        if (extent == null) {
            extent = new Extent();
            measure(function.body(), base, 0, extent, extents);
            extents.put(function, extent);
        }
        return extent;
    }

    private static void measure(
            Block block, int base, int depth, Extent extent, Map<Function, Extent> extents) {
        for (Inst inst : block.insts()) {
            grow(extent, 1, base, depth, inst);
            if (inst instanceof Construct construct) {
                for (Block inner : construct.blocks()) {
                    measure(inner, base, depth + 1, extent, extents);
                }
            } else if (inst.op() == Op.CALL) {
                Extent callee = measure(inst.attribute(Function.class), base + depth + 1, extents);
                grow(extent, callee.size, base, depth + 1 + callee.depth, inst);
            }
            extent.returnsEarly |= inst.op() == Op.RETURN && depth > 0;
        }
    }

    private static void grow(Extent extent, int size, int base, int depth, Inst at) {
        extent.size += size;
        extent.depth = Math.max(extent.depth, depth);
        if (extent.size > MAX_SIZE) {
            throw new Refusal(
                    at.span(),
                    "the shader is too large: with its calls inlined, it has more than "
                            + MAX_SIZE
                            + " operations");
        }
        if (base + depth > MAX_DEPTH) {
            throw new Refusal(
                    at.span(),
                    "calls, branches and loops are nested too deeply: the limit is "
                            + MAX_DEPTH
                            + " levels");
        }
    }

    /** Copies the source to the cursor, and gives what it returns. */
    private List<Value> copy(List<Value> arguments) {
        receive(source.params(), arguments);
        if (Objects.requireNonNull(extents.get(source)).returnsEarly) {
            scope = b.beginScope();
        }
        visit(source.body());
        return scope == null ? returned : b.end();
    }

    @Override
    protected void visit(Inst inst) {
        if (inst.op() != Op.RETURN) {
            super.visit(inst);
        } else if (scope == null) {
            returned = Arrays.asList(args(inst));
        } else {
            b.exit(scope, Arrays.asList(args(inst)));
        }
    }

    @Override
    protected Value rewrite(Inst inst) {
        if (inst.op() != Op.CALL) {
            return super.rewrite(inst);
        }
        Inline callee = new Inline(inst.attribute(Function.class), b, extents);
        List<Value> result = callee.copy(Arrays.asList(args(inst)));
        return result.isEmpty() ? Constant.zero(inst.type()) : result.getFirst();
    }
}
