package inga.lang.check;

import inga.ir.Constant;
import inga.lang.dialect.Feature;
import inga.lang.dialect.Qualifier;
import inga.lang.tree.Construction;
import inga.lang.tree.Expr;
import inga.lang.tree.Variable;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.List;

/** Implicit conversions: which ones a dialect has, what each costs, and making them. */
public final class Conversions {
    static final int IMPOSSIBLE = Integer.MAX_VALUE;

    /** In SkSL any number of widenings is cheaper than one narrowing. */
    private static final int NARROWING = 1 << 10;

    private final Context context;

    public Conversions(Context context) {
        this.context = context;
    }

    /** The expression if its value may be read; otherwise poison. */
    public Expr read(Expr expression) {
        Type type = expression.type;
        if (type == SpecialType.VOID) {
            return context.poison(expression.span, "this expression has no value");
        }
        if (!type.isPrimitive()) {
            if (context.facts.has(type, TypeFacts.Trait.UNSIZED)) {
                return context.poison(
                        expression.span, "an array without a size can only be indexed");
            }
            if (context.facts.of(type).slots() > Limits.VALUE_SIZE) {
                return context.poison(expression.span, "this value is too large to be copied");
            }
        }
        Variable source = Places.declaration(expression);
        if (source != null
                && source.qualifiers.has(Qualifier.WRITEONLY)
                && !(TypeFacts.innermost(type) instanceof OpaqueType)) {
            return context.poison(expression.span, "'" + source.name + "' is 'writeonly'");
        }
        return expression;
    }

    /** Reads a value and converts it implicitly; poison if it cannot be. */
    public Expr coerce(Expr given, Type type) {
        Expr value = read(given);
        if (value.isPoison() || type == SpecialType.POISON) {
            return new Expr.Poison(value.span);
        }
        if (cost(value, type) == IMPOSSIBLE) {
            return context.poison(
                    value.span,
                    "expected " + context.quote(type) + " but found " + context.quote(value.type));
        }
        return convert(value, type);
    }

    /** Changes the component type, as a constructor does. */
    Expr convert(Expr value, Type type) {
        if (value.type.equals(type) && !value.untyped) {
            return value;
        }
        if (value instanceof Expr.Literal literal && type.isPrimitive()) {
            if (context.dialect.isSksl() && !fits(literal, type.scalar())) {
                return context.poison(
                        value.span, "this constant is out of range for " + context.quote(type));
            }
            if (literal.untyped && TypeFacts.isInteger(literal.type)) {
                Constant exact = Constant.of(ScalarType.I64, literal.exact);
                boolean small = literal.exact == literal.value.signed();
                return new Expr.Literal(
                        Folding.convert(small ? literal.value : exact, type), value.span);
            }
        }
        if (type instanceof ArrayType) {
            context.spendOnFolding(type, value.span);
        }
        return Folding.apply(Construction.CONVERSION, type, List.of(value), false, value.span);
    }

    private static boolean fits(Expr.Literal literal, ScalarType type) {
        if (!type.isInteger() || literal.type.scalar() == ScalarType.BOOL) {
            return true;
        }
        int bits = type == ScalarType.SHORT || type == ScalarType.USHORT ? 16 : 32;
        long least = type.isSigned() ? -(1L << (bits - 1)) : 0;
        long greatest = least + (1L << bits) - 1;
        for (Constant part : Folding.scalars(literal.value)) {
            double number =
                    (literal.untyped ? literal : new Expr.Literal(part, literal.span)).asDouble();
            if (number < (double) least || number > (double) greatest) {
                return false;
            }
        }
        return true;
    }

    /** The cost of converting a value implicitly: 0 for none, up to {@link #IMPOSSIBLE}. */
    int cost(Expr value, Type type) {
        return cost(value.type, value.untyped, type);
    }

    int cost(Type from, boolean untyped, Type to) {
        if (from.isPrimitive() && to.isPrimitive()) {
            boolean sameShape =
                    from.length() == to.length() && from.scalarCount() == to.scalarCount();
            return sameShape ? scalarCost(from.scalar(), untyped, to.scalar()) : IMPOSSIBLE;
        }
        if (context.dialect.isSksl()
                && from instanceof ArrayType source
                && to instanceof ArrayType target
                && source.length() == target.length()) {
            return cost(source.element(), false, target.element());
        }
        return from.equals(to) ? 0 : IMPOSSIBLE;
    }

    /** The component type to which both operands of an operator convert; null if there is none. */
    @Nullable ScalarType common(Expr left, Expr right) {
        ScalarType a = TypeFacts.innermost(left.type).scalar();
        ScalarType b = TypeFacts.innermost(right.type).scalar();
        if (left.untyped != right.untyped) {
            ScalarType typed = left.untyped ? b : a;
            return scalarCost(left.untyped ? a : b, true, typed) == IMPOSSIBLE ? null : typed;
        }
        int toLeft = scalarCost(b, right.untyped, a);
        int toRight = scalarCost(a, left.untyped, b);
        if (Math.min(toLeft, toRight) != IMPOSSIBLE) {
            return toLeft < toRight ? a : b;
        }
        // An integer that is wider than a float meets it in a wider float.
        ScalarType wide = Math.max(a.bits(), b.bits()) == 64 ? ScalarType.F64 : ScalarType.F32;
        boolean meet =
                a.isFloat() != b.isFloat()
                        && Math.max(scalarCost(a, false, wide), scalarCost(b, false, wide))
                                != IMPOSSIBLE;
        return meet ? wide : null;
    }

    int scalarCost(ScalarType from, boolean untyped, ScalarType to) {
        if (from == ScalarType.BOOL || to == ScalarType.BOOL) {
            return from == to ? 0 : IMPOSSIBLE;
        }
        return context.dialect.isSksl() ? skslCost(from, untyped, to) : glslCost(from, to);
    }

    /** An integer literal becomes any number; anything else only changes its precision. */
    private static int skslCost(ScalarType from, boolean untyped, ScalarType to) {
        if (untyped && from.isInteger()) {
            return 0;
        }
        if (from.isFloat() != to.isFloat() || from.isSigned() != to.isSigned()) {
            return IMPOSSIBLE;
        }
        int steps = precision(to) - (untyped ? 0 : precision(from));
        return steps >= 0 ? steps : NARROWING;
    }

    private static int precision(ScalarType type) {
        return type == ScalarType.HALF || type == ScalarType.SHORT || type == ScalarType.USHORT
                ? 1
                : 2;
    }

    /** Promotions are cheapest, then other integers, then floats; narrower before wider. */
    private int glslCost(ScalarType from, ScalarType to) {
        if (from == to) {
            return 0;
        }
        boolean sameWidth = from.bits() == to.bits();
        if (from.bits() > to.bits()
                || (from.isFloat() && !to.isFloat())
                || (sameWidth && to.isSigned())) {
            return IMPOSSIBLE;
        }
        if (sameWidth && to.bits() == 32) {
            Feature needed = to.isFloat() ? Feature.INT_TO_FLOAT : Feature.INT_TO_UINT;
            if (!context.dialect.has(needed)) {
                return IMPOSSIBLE;
            }
        }
        if (from.isInteger() && to == ScalarType.I32) {
            return 1;
        }
        int kind =
                from.isFloat() != to.isFloat() ? 200 : from.isSigned() != to.isSigned() ? 100 : 0;
        return kind + to.bits();
    }
}
