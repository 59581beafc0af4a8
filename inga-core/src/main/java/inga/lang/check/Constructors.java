package inga.lang.check;

import inga.ir.Constant;
import inga.ir.Op;
import inga.lang.dialect.Feature;
import inga.lang.tree.Construction;
import inga.lang.tree.Expr;
import inga.lang.tree.Operation;
import inga.source.Span;
import inga.types.ArrayType;
import inga.types.MatrixType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Checks constructors and initializers. */
public final class Constructors {
    /** An expression, or if that is null a list in braces. */
    public record Initializer(@Nullable Expr value, List<Initializer> items, Span span) {}

    private final Context context;
    private final Conversions conversions;

    public Constructors(Context context) {
        this.context = context;
        conversions = new Conversions(context);
    }

    public Expr construct(Type type, List<Expr> given, Span span) {
        List<Expr> arguments = new ArrayList<>(given.size());
        for (Expr argument : given) {
            arguments.add(conversions.read(argument));
        }
        if (type == SpecialType.POISON || anyPoison(arguments)) {
            return new Expr.Poison(span);
        }
        if (type.isPrimitive()) {
            return primitive(type, arguments, span);
        }
        if (type instanceof OpaqueType sampled && combines(sampled, arguments)) {
            Operation combine = new Operation.Single(Op.COMBINE_SAMPLER, null, 2);
            return new Expr.Apply(combine, type, arguments, false, span);
        }
        if (type == SpecialType.VOID || context.facts.has(type, TypeFacts.Trait.OPAQUE)) {
            return context.poison(span, context.quote(type) + " cannot be constructed");
        }
        if (type instanceof ArrayType && !context.require(Feature.ARRAY_VALUES, span)) {
            return new Expr.Poison(span);
        }
        if (context.dialect.isSksl()
                && type instanceof ArrayType
                && arguments.size() == 1
                && arguments.getFirst().type instanceof ArrayType) {
            return conversions.coerce(arguments.getFirst(), type);
        }
        return aggregate(type, arguments, span);
    }

    /** The value for a variable of a type whose sizes may be missing; its type has them all. */
    Expr initialize(Type type, Initializer initializer) {
        Span span = initializer.span;
        if (initializer.value != null) {
            return conversions.coerce(initializer.value, withSizes(type, initializer.value.type));
        }
        boolean empty = initializer.items.isEmpty();
        if (type == SpecialType.POISON
                || !context.require(
                        empty ? Feature.NULL_INITIALIZERS : Feature.INITIALIZER_LISTS, span)) {
            return new Expr.Poison(span);
        }
        if (empty && !context.facts.has(type, TypeFacts.Trait.UNSIZED)) {
            return new Expr.Literal(Constant.zero(type), span);
        }
        if (type.length() == 0 && !(type instanceof ArrayType)) {
            return context.poison(span, context.quote(type) + " cannot be initialized by a list");
        }
        if (!countFits(type, initializer.items.size(), span)) {
            return new Expr.Poison(span);
        }
        List<Expr> parts = new ArrayList<>();
        for (Initializer item : initializer.items) {
            parts.add(initialize(type.element(parts.size()), item));
        }
        return anyPoison(parts) ? new Expr.Poison(span) : aggregate(type, parts, span);
    }

    /** The declared type, with the sizes that it leaves out taken from {@code actual}. */
    private static Type withSizes(Type declared, Type actual) {
        return declared instanceof ArrayType array && actual instanceof ArrayType model
                ? new ArrayType(
                        withSizes(array.element(), model.element()),
                        array.isUnsized() ? model.length() : array.length())
                : declared;
    }

    private boolean countFits(Type type, int count, Span span) {
        boolean unsized = TypeFacts.isUnsized(type);
        boolean fits = unsized ? count > 0 : count == type.length();
        if (!fits) {
            String parts = type instanceof StructType ? " members" : " elements";
            String wanted = unsized ? "one or more" : Integer.toString(type.length());
            context.error(
                    span, context.quote(type) + " needs " + wanted + parts + ", not " + count);
        }
        return fits;
    }

    private Expr aggregate(Type declared, List<Expr> arguments, Span span) {
        if (!countFits(declared, arguments.size(), span)) {
            return new Expr.Poison(span);
        }
        Type type = withSizes(declared, new ArrayType(arguments.getFirst().type, arguments.size()));
        if (context.facts.of(type).slots() > Limits.VALUE_SIZE) {
            return context.poison(
                    span, "a value can hold at most " + Limits.VALUE_SIZE + " scalars");
        }
        List<Expr> parts = new ArrayList<>(arguments.size());
        for (Expr argument : arguments) {
            parts.add(conversions.coerce(argument, type.element(parts.size())));
        }
        return anyPoison(parts)
                ? new Expr.Poison(span)
                : Folding.apply(Construction.AGGREGATE, type, parts, false, span);
    }

    private Expr primitive(Type type, List<Expr> arguments, Span span) {
        String fault = fault(type, arguments);
        if (fault != null) {
            return context.poison(span, fault);
        }
        List<Expr> parts = new ArrayList<>(arguments.size());
        for (Expr argument : arguments) {
            Expr part = argument;
            if (part.type instanceof MatrixType && !(type instanceof MatrixType)) {
                // There are no matrices of integers, and only the first four scalars can count.
                Type vector = VectorType.of(part.type.scalar(), 4);
                part =
                        Folding.apply(
                                Construction.PRIMITIVE, vector, List.of(part), false, part.span);
            }
            parts.add(conversions.convert(part, part.type.withScalar(type.scalar())));
        }
        return anyPoison(parts)
                ? new Expr.Poison(span)
                : Folding.apply(Construction.PRIMITIVE, type, parts, false, span);
    }

    private @Nullable String fault(Type type, List<Expr> arguments) {
        int wanted = type.scalarCount();
        int count = 0;
        for (Expr argument : arguments) {
            boolean matrix = argument.type instanceof MatrixType;
            if (!argument.type.isPrimitive()) {
                return context.quote(type) + " cannot be made from " + context.quote(argument.type);
            }
            if (matrix && type instanceof MatrixType) {
                if (arguments.size() > 1) {
                    return "a matrix that is made from a matrix takes no other argument";
                }
                Feature needed = Feature.MATRIX_FROM_MATRIX;
                return context.dialect.has(needed)
                        ? null
                        : context.dialect.lacks(needed.description(), needed.rule());
            }
            if (count >= wanted) {
                return "too many arguments for " + context.quote(type);
            }
            count += argument.type.scalarCount();
        }
        boolean fits =
                count == wanted
                        || (count == 1 && arguments.getFirst().type instanceof ScalarType)
                        || (count > wanted && context.dialect.has(Feature.VECTOR_SLICES));
        return fits
                ? null
                : context.quote(type)
                        + " has "
                        + wanted
                        + (wanted == 1 ? " component" : " components")
                        + ", but is given "
                        + count;
    }

    /** Whether the arguments are a texture of this kind and a sampler. */
    private static boolean combines(OpaqueType type, List<Expr> arguments) {
        OpaqueType texture =
                new OpaqueType(
                        OpaqueType.Kind.TEXTURE,
                        type.shape(),
                        type.texel(),
                        type.arrayed(),
                        false,
                        type.multisampled());
        return type.kind() == OpaqueType.Kind.SAMPLED_TEXTURE
                && arguments.size() == 2
                && arguments.get(0).type.equals(texture)
                && arguments.get(1).type instanceof OpaqueType sampler
                && sampler.kind() == OpaqueType.Kind.SAMPLER;
    }

    static boolean anyPoison(List<Expr> expressions) {
        for (Expr expression : expressions) {
            if (expression.isPoison()) {
                return true;
            }
        }
        return false;
    }
}
