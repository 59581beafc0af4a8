package inga.lang.tree;

import inga.ir.Constant;
import inga.source.Span;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.List;

/** A checked expression. Conversions are explicit, and every constant is a {@link Literal}. */
public abstract sealed class Expr {
    public final Type type;
    public final Span span;

    /** The operands, in the order in which they are evaluated. */
    public final List<Expr> operands;

    /** The length of the longest path down from here, which bounds every recursion over it. */
    public final int height;

    /**
     * Whether its type is only provisional, as that of an SkSL literal is: such a number takes the
     * type of what it meets, and so does a sum of two of them or a choice between two.
     */
    public final boolean untyped;

    private Expr(Type type, Span span, List<Expr> operands, boolean untyped) {
        this.type = type;
        this.span = span;
        this.operands = operands;
        this.untyped = untyped;
        int highest = 0;
        for (Expr operand : operands) {
            highest = Math.max(highest, operand.height);
        }
        height = highest + 1;
    }

    /** Whether this stands for something that has been reported as wrong. */
    public final boolean isPoison() {
        return type == SpecialType.POISON;
    }

    /** The variable that this is, or is a part of. */
    public final @Nullable Variable root() {
        Expr at = this;
        while (at instanceof Part || at instanceof Swizzle) {
            at = at.operands.getFirst();
        }
        return at instanceof Name name ? name.variable : null;
    }

    /** An expression that has been reported as wrong; nothing more is said about what uses it. */
    public static final class Poison extends Expr {
        public Poison(Span span) {
            super(SpecialType.POISON, span, List.of(), false);
        }
    }

    /** A constant. */
    public static final class Literal extends Expr {
        public final Constant value;

        /** The value of an untyped integer, which may lie beyond 32 bits. */
        public final long exact;

        public Literal(Constant value, Span span) {
            this(value, 0, false, span);
        }

        public Literal(Constant value, long exact, boolean untyped, Span span) {
            super(value.type(), span, List.of(), untyped);
            this.value = value;
            this.exact = exact;
        }

        /** An untyped integer. */
        public static Literal untyped(long value, Span span) {
            return new Literal(Constant.i32((int) value), value, true, span);
        }

        /** The value of an integer scalar. */
        public long asLong() {
            return untyped ? exact : type.scalar().isSigned() ? value.signed() : value.bits();
        }

        /** The value of any numeric scalar. */
        public double asDouble() {
            return type.scalar().isFloat() ? value.asDouble() : (double) asLong();
        }
    }

    /** A use of a variable. */
    public static final class Name extends Expr {
        public final Variable variable;

        public Name(Variable variable, Span span) {
            super(variable.type, span, List.of(), false);
            this.variable = variable;
        }
    }

    /** A member, an element, a column or a component. The index of a member is a literal. */
    public static final class Part extends Expr {
        public final Expr base;
        public final Expr index;

        public Part(Expr base, Expr index, Type type, Span span) {
            super(type, span, List.of(base, index), false);
            this.base = base;
            this.index = index;
        }
    }

    /** Components of a vector or a scalar that is not itself a swizzle. */
    public static final class Swizzle extends Expr {
        public final Expr base;
        public final int[] components;

        public Swizzle(Expr base, int[] components, Span span) {
            super(
                    VectorType.orScalar(base.type.scalar(), components.length),
                    span,
                    List.of(base),
                    false);
            this.base = base;
            this.components = components;
        }
    }

    /** An operator, a constructor or a conversion. */
    public static final class Apply extends Expr {
        public final Operation operation;

        public Apply(
                Operation operation, Type type, List<Expr> operands, boolean untyped, Span span) {
            super(type, span, operands, untyped);
            this.operation = operation;
        }
    }

    /** A call. An argument that is copied out may have another type than its parameter. */
    public static final class Call extends Expr {
        public final Callee callee;

        public Call(Callee callee, List<Expr> arguments, Span span) {
            super(callee.result(), span, arguments, false);
            this.callee = callee;
        }
    }

    /** An assignment, a compound assignment, an increment or a decrement. */
    public static final class Assign extends Expr {
        public final Expr target;
        public final Expr value;

        /** What combines the old value with {@link #value}; null for a plain assignment. */
        public final @Nullable Operator operator;

        public final boolean yieldsOld;

        public Assign(
                Expr target,
                @Nullable Operator operator,
                Expr value,
                boolean yieldsOld,
                Span span) {
            super(target.type, span, List.of(target, value), false);
            this.target = target;
            this.operator = operator;
            this.value = value;
            this.yieldsOld = yieldsOld;
        }
    }

    /** {@code ?:}, and also {@code &&} and {@code ||}: only the chosen side is evaluated. */
    public static final class Choice extends Expr {
        public Choice(Expr condition, Expr yes, Expr no, Span span) {
            super(yes.type, span, List.of(condition, yes, no), yes.untyped && no.untyped);
        }
    }

    /** The comma operator. */
    public static final class Sequence extends Expr {
        public Sequence(Expr first, Expr second, Span span) {
            super(second.type, span, List.of(first, second), second.untyped);
        }
    }
}
