package inga.lang.check;

import inga.ir.Constant;
import inga.lang.check.TypeFacts.Trait;
import inga.lang.dialect.Feature;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.lang.tree.Construction;
import inga.lang.tree.Expr;
import inga.lang.tree.Operator;
import inga.source.Span;
import inga.types.ArrayType;
import inga.types.MatrixType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.List;

/** Checks the unary, binary, assigning and conditional operators. */
public final class Operators {
    private final Context context;
    private final Conversions conversions;
    private final Places places;

    public Operators(Context context) {
        this.context = context;
        conversions = new Conversions(context);
        places = new Places(context);
    }

    /** The operator of a binary or a compound assignment token; null for any other. */
    public static @Nullable Operator operator(TokenKind kind) {
        return switch (kind) {
            case PLUS, PLUS_EQUAL -> Operator.ADD;
            case MINUS, MINUS_EQUAL -> Operator.SUBTRACT;
            case STAR, STAR_EQUAL -> Operator.MULTIPLY;
            case SLASH, SLASH_EQUAL -> Operator.DIVIDE;
            case PERCENT, PERCENT_EQUAL -> Operator.REMAINDER;
            case SHIFT_LEFT, SHIFT_LEFT_EQUAL -> Operator.SHIFT_LEFT;
            case SHIFT_RIGHT, SHIFT_RIGHT_EQUAL -> Operator.SHIFT_RIGHT;
            case AMPERSAND, AMPERSAND_EQUAL -> Operator.AND;
            case BAR, BAR_EQUAL -> Operator.OR;
            case CARET, CARET_EQUAL -> Operator.XOR;
            case LESS -> Operator.LESS;
            case LESS_EQUAL -> Operator.LESS_EQUAL;
            case GREATER -> Operator.GREATER;
            case GREATER_EQUAL -> Operator.GREATER_EQUAL;
            case EQUAL_EQUAL -> Operator.EQUAL;
            case NOT_EQUAL -> Operator.NOT_EQUAL;
            default -> null;
        };
    }

    /** One of {@code + - ! ~} before an operand. */
    public Expr unary(Token sign, Expr given) {
        Expr operand = conversions.read(given);
        Span span = sign.span().to(operand.span);
        if (operand.isPoison() || (sign.is(TokenKind.TILDE) && !requireIntegers(sign))) {
            return new Expr.Poison(span);
        }
        Type type = operand.type;
        boolean fits =
                switch (sign.kind()) {
                    case BANG -> type == ScalarType.BOOL;
                    case TILDE -> isNumeric(type) && type.scalar().isInteger();
                    default -> isNumeric(type);
                };
        if (!fits) {
            return inapplicable(sign, type);
        }
        if (sign.is(TokenKind.PLUS)) {
            return context.dialect.isSksl() ? operand : copy(operand, span);
        }
        if (!sign.is(TokenKind.MINUS)) {
            return Folding.apply(Operator.NOT, type, List.of(operand), false, span);
        }
        return isUntypedInteger(operand)
                ? Expr.Literal.untyped(-((Expr.Literal) operand).exact, span)
                : Folding.apply(Operator.NEGATE, type, List.of(operand), operand.untyped, span);
    }

    /** The same value, but not as something that can be assigned to. */
    private static Expr copy(Expr value, Span span) {
        return Folding.apply(Construction.CONVERSION, value.type, List.of(value), false, span);
    }

    /** {@code ++} or {@code --}. */
    public Expr increment(Token sign, Expr given, boolean postfix) {
        Expr target = conversions.read(given);
        Span span = postfix ? target.span.to(sign.span()) : sign.span().to(target.span);
        if (!target.isPoison() && !isNumeric(target.type)) {
            return inapplicable(sign, target.type);
        }
        if (!places.write(target)) {
            return new Expr.Poison(span);
        }
        ScalarType scalar = target.type.scalar();
        Constant one = scalar.isFloat() ? Constant.ofFloat(scalar, 1) : Constant.of(scalar, 1);
        Operator operator = sign.is(TokenKind.PLUS_PLUS) ? Operator.ADD : Operator.SUBTRACT;
        return new Expr.Assign(target, operator, new Expr.Literal(one, span), postfix, span);
    }

    public Expr binary(Expr givenLeft, Token sign, Expr givenRight) {
        Expr left = conversions.read(givenLeft);
        Expr right = conversions.read(givenRight);
        Span span = left.span.to(right.span);
        Operator operator = operator(sign.kind());
        if (left.isPoison() || right.isPoison()) {
            return new Expr.Poison(span);
        }
        if (operator == null) {
            return logical(left, sign, right, span);
        }
        Typing typing = typing(operator, left, right, false);
        if (typing == null) {
            return mismatch(sign, left, right);
        }
        if (!permits(operator, sign, left, right)) {
            return new Expr.Poison(span);
        }
        if (left instanceof Expr.Literal && !left.type.isPrimitive()) {
            context.spendOnFolding(left.type, span);
        }
        boolean untyped = left.untyped && right.untyped && !operator.compares();
        if (untyped && isUntypedInteger(left) && isUntypedInteger(right)) {
            return untypedArithmetic(operator, (Expr.Literal) left, (Expr.Literal) right, span);
        }
        List<Expr> operands =
                List.of(
                        conversions.convert(left, typing.left),
                        conversions.convert(right, typing.right));
        if (operands.get(0).isPoison() || operands.get(1).isPoison()) {
            return new Expr.Poison(span);
        }
        if (operator == Operator.MULTIPLY
                && (cancels(operands.get(0), operands.get(1))
                        || cancels(operands.get(1), operands.get(0)))) {
            return new Expr.Literal(Constant.zero(typing.result), span);
        }
        return Folding.apply(operator, typing.result, operands, untyped, span);
    }

    /** Skia takes a product with zero for a constant, whatever the other factor would be. */
    private boolean cancels(Expr factor, Expr other) {
        return factor instanceof Expr.Literal known
                && known.value.isZero()
                && !(other instanceof Expr.Literal)
                && mayDrop(other);
    }

    private boolean mayDrop(Expr operand) {
        return context.dialect.isSksl() && !Folding.hasEffects(operand);
    }

    /** Integer literals are added up exactly; a sum beyond 32 bits is left to wrap when it runs. */
    private static Expr untypedArithmetic(
            Operator operator, Expr.Literal left, Expr.Literal right, Span span) {
        Constant a = Constant.of(ScalarType.I64, left.exact);
        Constant b = Constant.of(ScalarType.I64, right.exact);
        Constant exact = Folding.fold(operator, ScalarType.I64, a, b);
        return exact != null && exact.signed() == (int) exact.signed()
                ? Expr.Literal.untyped(exact.signed(), span)
                : new Expr.Apply(operator, ScalarType.I32, List.of(left, right), true, span);
    }

    private Expr logical(Expr left, Token sign, Expr right, Span span) {
        if (left.type != ScalarType.BOOL || right.type != ScalarType.BOOL) {
            return mismatch(sign, left, right);
        }
        if (sign.is(TokenKind.CARET_CARET)) {
            return Folding.apply(Operator.XOR, ScalarType.BOOL, List.of(left, right), false, span);
        }
        boolean and = sign.is(TokenKind.AND_AND);
        Expr decided = new Expr.Literal(Constant.bool(!and), span);
        if (right instanceof Expr.Literal known && known.value.isZero() == and && mayDrop(left)) {
            return decided;
        }
        return choose(left, and ? right : decided, and ? decided : right, span);
    }

    /** {@code =} or a compound assignment. */
    public Expr assign(Expr target, Token sign, Expr given) {
        Operator operator = operator(sign.kind());
        Expr value = conversions.read(given);
        Span span = target.span.to(value.span);
        if (!places.write(target)
                || value.isPoison()
                || (operator != null && conversions.read(target).isPoison())) {
            return new Expr.Poison(span);
        }
        if (operator == null) {
            value =
                    requireArrayValues(target, span)
                            ? conversions.coerce(value, target.type)
                            : new Expr.Poison(span);
        } else {
            Typing typing = typing(operator, target, value, true);
            if (typing == null || typing.result != target.type) {
                return mismatch(sign, target, value);
            }
            value =
                    permits(operator, sign, target, value)
                            ? conversions.convert(value, typing.right)
                            : new Expr.Poison(span);
        }
        return value.isPoison() ? value : new Expr.Assign(target, operator, value, false, span);
    }

    public Expr conditional(Expr test, Expr givenYes, Expr givenNo) {
        Expr condition = conversions.coerce(test, ScalarType.BOOL);
        Span span = test.span.to(givenNo.span);
        boolean voids =
                givenYes.type == SpecialType.VOID
                        && givenNo.type == SpecialType.VOID
                        && !context.dialect.isSksl();
        Expr yes = voids ? givenYes : conversions.read(givenYes);
        Expr no = voids ? givenNo : conversions.read(givenNo);
        if (condition.isPoison() || yes.isPoison() || no.isPoison()) {
            return new Expr.Poison(span);
        }
        Type type = commonType(yes, no);
        if (type == null) {
            return context.poison(
                    yes.span,
                    "the two sides of '?:' differ: %s and %s"
                            .formatted(context.quote(yes.type), context.quote(no.type)));
        }
        if (!canChoose(yes, span)) {
            return new Expr.Poison(span);
        }
        if (!(yes.untyped && no.untyped && yes.type == no.type)) {
            yes = conversions.convert(yes, type);
            no = conversions.convert(no, type);
        }
        return yes.isPoison() || no.isPoison()
                ? new Expr.Poison(span)
                : choose(condition, yes, no, span);
    }

    /** In GLSL a choice is a constant only if all three operands are. */
    private Expr choose(Expr condition, Expr yes, Expr no, Span span) {
        boolean constant = yes instanceof Expr.Literal && no instanceof Expr.Literal;
        if (condition instanceof Expr.Literal known && (constant || context.dialect.isSksl())) {
            return known.value.isZero() ? no : yes;
        }
        return new Expr.Choice(condition, yes, no, span);
    }

    /** The comma operator. */
    public Expr sequence(Expr first, Expr second) {
        Span span = first.span.to(second.span);
        Expr result = second.type == SpecialType.VOID ? second : conversions.read(second);
        if (first instanceof Expr.Literal
                && second instanceof Expr.Literal
                && context.dialect.has(Feature.CONSTANT_SEQUENCES)) {
            return second;
        }
        return first.isPoison()
                        || result.isPoison()
                        || !canChoose(first, span)
                        || !canChoose(result, span)
                ? new Expr.Poison(span)
                : new Expr.Sequence(first, result, span);
    }

    private boolean canChoose(Expr operand, Span span) {
        if (context.facts.has(operand.type, Trait.OPAQUE)) {
            context.error(
                    span, context.quote(operand.type) + " cannot be an operand of '?:' or ','");
            return false;
        }
        return !context.facts.has(operand.type, Trait.ARRAY)
                || context.require(Feature.ARRAY_CHOICES, span);
    }

    /** The types to which the operands convert, and that of the result. */
    private record Typing(Type left, Type right, Type result) {}

    private @Nullable Typing typing(Operator operator, Expr left, Expr right, boolean assigns) {
        if (operator.isEquality()) {
            Type type = commonType(left, right);
            return type == null || context.facts.has(type, Trait.OPAQUE)
                    ? null
                    : new Typing(type, type, ScalarType.BOOL);
        }
        if (!isNumeric(left.type) || !isNumeric(right.type)) {
            return null;
        }
        if (operator.needsIntegers()
                && !(left.type.scalar().isInteger() && right.type.scalar().isInteger())) {
            return null;
        }
        if (operator.isShift() && !context.dialect.isSksl()) {
            boolean fits =
                    right.type instanceof ScalarType || right.type.length() == left.type.length();
            return fits ? new Typing(left.type, right.type, left.type) : null;
        }
        ScalarType scalar = assigns ? left.type.scalar() : conversions.common(left, right);
        if (scalar == null
                || conversions.scalarCost(right.type.scalar(), right.untyped, scalar)
                        == Conversions.IMPOSSIBLE) {
            return null;
        }
        if (!scalar.isFloat()
                && (left.type instanceof MatrixType || right.type instanceof MatrixType)) {
            return null;
        }
        Type a = left.type.withScalar(scalar);
        Type b = right.type.withScalar(scalar);
        Type result = resultShape(operator, a, b);
        return result == null ? null : new Typing(a, b, result);
    }

    private static @Nullable Type resultShape(Operator operator, Type a, Type b) {
        if (operator.compares()) {
            return a instanceof ScalarType && a == b ? ScalarType.BOOL : null;
        }
        if (!operator.isMatrixProduct(a, b)) {
            return a instanceof ScalarType ? b : b instanceof ScalarType || a == b ? a : null;
        }
        if (a.length() != (b instanceof MatrixType matrix ? matrix.rows() : b.length())) {
            return null;
        }
        if (!(a instanceof MatrixType matrix)) {
            return VectorType.of(a.scalar(), b.length());
        }
        return b instanceof MatrixType
                ? MatrixType.of(a.scalar(), b.length(), matrix.rows())
                : matrix.column();
    }

    private @Nullable Type commonType(Expr a, Expr b) {
        Type type = a.type;
        if (type.isPrimitive() && b.type.isPrimitive()) {
            ScalarType scalar = conversions.common(a, b);
            if (scalar == null || (type instanceof MatrixType && !scalar.isFloat())) {
                return null;
            }
            type = type.withScalar(scalar);
        } else if (type instanceof ArrayType
                && conversions.cost(a, b.type) < conversions.cost(b, type)) {
            type = b.type;
        }
        return Math.max(conversions.cost(a, type), conversions.cost(b, type))
                        == Conversions.IMPOSSIBLE
                ? null
                : type;
    }

    /** Applies the dialect's restrictions to an operator whose operand types fit. */
    private boolean permits(Operator operator, Token sign, Expr left, Expr right) {
        if ((operator.needsIntegers() && !requireIntegers(sign))
                || !requireArrayValues(left, sign.span())) {
            return false;
        }
        if (!context.dialect.isSksl()) {
            return true;
        }
        if ((operator == Operator.DIVIDE || operator == Operator.REMAINDER) && holdsZero(right)) {
            context.error(left.span.to(right.span), "division by zero");
            return false;
        }
        if (operator.isShift()
                && left instanceof Expr.Literal
                && right instanceof Expr.Literal count
                && count.type instanceof ScalarType
                && (count.asLong() < 0 || count.asLong() >= Integer.SIZE)) {
            context.error(count.span, "a constant can only be shifted by 0 to 31 bits");
            return false;
        }
        return true;
    }

    private static boolean holdsZero(Expr divisor) {
        if (divisor instanceof Expr.Literal literal) {
            for (Constant part : Folding.scalars(literal.value)) {
                if (new Expr.Literal(part, divisor.span).asDouble() == 0) {
                    return true;
                }
            }
        } else if (divisor instanceof Expr.Apply apply
                && apply.operation == Construction.PRIMITIVE) {
            for (Expr operand : apply.operands) {
                if (holdsZero(operand)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean requireIntegers(Token sign) {
        return context.dialect.has(Feature.INTEGER_OPERATORS)
                || context.require(Feature.INTEGER_OPERATORS.rule(), sign.describe(), sign.span());
    }

    private boolean requireArrayValues(Expr operand, Span span) {
        return operand.type.isPrimitive()
                || !context.facts.has(operand.type, Trait.ARRAY)
                || context.require(Feature.ARRAY_VALUES, span);
    }

    private Expr mismatch(Token sign, Expr left, Expr right) {
        return context.poison(
                sign.span(),
                "%s cannot be applied to %s and %s"
                        .formatted(
                                sign.describe(),
                                context.quote(left.type),
                                context.quote(right.type)));
    }

    private Expr inapplicable(Token sign, Type type) {
        return context.poison(
                sign.span(), sign.describe() + " cannot be applied to " + context.quote(type));
    }

    private static boolean isNumeric(Type type) {
        return type.isPrimitive() && type.scalar() != ScalarType.BOOL;
    }

    private static boolean isUntypedInteger(Expr value) {
        return value instanceof Expr.Literal && value.untyped && TypeFacts.isInteger(value.type);
    }
}
