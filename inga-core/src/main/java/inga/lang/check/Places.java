package inga.lang.check;

import inga.ir.Global.Space;
import inga.lang.dialect.Qualifier;
import inga.lang.tree.Expr;
import inga.lang.tree.Variable;
import inga.types.StructType;

import org.jspecify.annotations.Nullable;

/** Decides which expressions can be assigned to. */
final class Places {
    private final Context context;

    Places(Context context) {
        this.context = context;
    }

    /** The variable or block member that an expression is a part of, whose qualifiers it has. */
    static @Nullable Variable declaration(Expr expression) {
        if (expression instanceof Expr.Swizzle swizzle) {
            return declaration(swizzle.base);
        }
        if (!(expression instanceof Expr.Part part)) {
            return expression instanceof Expr.Name name ? name.variable : null;
        }
        Variable outer = declaration(part.base);
        return outer != null && !outer.members.isEmpty() && part.base.type instanceof StructType
                ? outer.members.get((int) ((Expr.Literal) part.index).asLong())
                : outer;
    }

    /** Notes a write to an expression; false, after reporting it, if there can be none. */
    boolean write(Expr target) {
        if (target.isPoison()) {
            return false;
        }
        String fault = fault(target);
        Variable root = target.root();
        if (fault != null) {
            context.error(target.span, fault);
        } else if (root != null) {
            root.writes++;
        }
        return fault == null;
    }

    private @Nullable String fault(Expr target) {
        Variable variable = declaration(target);
        if (variable == null) {
            return target instanceof Expr.Literal
                    ? "a constant cannot be assigned to"
                    : "this expression cannot be assigned to";
        }
        String reason = null;
        if (variable.qualifiers.has(Qualifier.CONST)) {
            reason = "is 'const'";
        } else if (variable.qualifiers.has(Qualifier.READONLY)) {
            reason = "is 'readonly'";
        } else if (variable.space == Space.INPUT) {
            reason = "is an input";
        } else if (isUniform(variable.space)) {
            reason = "is a uniform";
        } else if (context.facts.has(target.type, TypeFacts.Trait.OPAQUE)) {
            reason = "has an opaque type";
        } else if (context.facts.has(target.type, TypeFacts.Trait.UNSIZED)) {
            reason = "has no size";
        }
        if (reason != null) {
            return "'" + variable.name + "' " + reason + " and cannot be assigned to";
        }
        Expr selection = target instanceof Expr.Part part ? part.base : target;
        return selection instanceof Expr.Swizzle swizzle && repeats(swizzle.components)
                ? "a swizzle that names a component twice cannot be assigned to"
                : null;
    }

    private static boolean isUniform(@Nullable Space space) {
        return space == Space.UNIFORM
                || space == Space.UNIFORM_BLOCK
                || space == Space.PUSH_CONSTANT;
    }

    private static boolean repeats(int[] components) {
        int seen = 0;
        for (int component : components) {
            seen |= 1 << component;
        }
        return Integer.bitCount(seen) < components.length;
    }
}
