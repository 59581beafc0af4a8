package inga.lang.check;

import inga.ir.Program.Stage;
import inga.lang.check.LayoutName.Site;
import inga.lang.dialect.Feature;
import inga.lang.dialect.Qualifier;
import inga.lang.dialect.Qualifier.Group;
import inga.lang.syntax.Token;
import inga.lang.tree.Expr;
import inga.lang.tree.Qualifiers;
import inga.source.Span;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Checks qualifiers: their order, where they may stand, and precision. */
public final class Qualifications {
    private final Context context;

    public Qualifications(Context context) {
        this.context = context;
    }

    /** Adds a keyword to those that were read before it. */
    public void add(Qualifiers qualifiers, Qualifier added, Span span) {
        for (Qualifier earlier : qualifiers.keywords.keySet()) {
            if (excludes(earlier, added)) {
                String fault =
                        earlier == added
                                ? "' is repeated"
                                : "' cannot go with '" + earlier.keyword() + "'";
                context.error(span, "'" + added.keyword() + fault);
                return;
            }
            boolean ordered = isOrdered(earlier) && isOrdered(added);
            boolean misplaced =
                    ordered ? earlier.group().compareTo(added.group()) > 0 : earlier == added;
            if (misplaced && !context.require(Feature.FREE_QUALIFIER_ORDER, span)) {
                break;
            }
        }
        context.unit.exact |= added == Qualifier.PRECISE;
        qualifiers.keywords.put(added, span);
    }

    private boolean excludes(Qualifier earlier, Qualifier added) {
        if (earlier == added) {
            return context.dialect.isSksl()
                    || !(added == Qualifier.LAYOUT || added.group() == Group.MEMORY);
        }
        boolean inAndOut = Set.of(earlier, added).equals(Set.of(Qualifier.IN, Qualifier.OUT));
        return earlier.group() == added.group()
                && added.group() != Group.MEMORY
                && !(inAndOut && context.dialect.has(Feature.FREE_QUALIFIER_ORDER));
    }

    private static boolean isOrdered(Qualifier qualifier) {
        Group group = qualifier.group();
        return group != Group.LAYOUT && group != Group.MEMORY && group != Group.HINT;
    }

    /** Adds an entry of a {@code layout}; of two that exclude each other the later one counts. */
    public void addLayout(Qualifiers qualifiers, Token token, @Nullable Expr value) {
        boolean caseless = context.dialect.allows("gl110");
        String text = caseless ? token.text().toLowerCase(Locale.ROOT) : token.text();
        LayoutName name = LayoutName.of(text);
        Span span = token.span();
        if (name == null) {
            context.error(span, token.describe() + " is not a supported layout qualifier");
        } else if (name.takesValue != (value != null)) {
            context.error(
                    span,
                    token.describe() + (name.takesValue ? " needs a value" : " takes no value"));
        } else if (context.dialect.isSksl() && qualifiers.has(text)) {
            context.error(span, token.describe() + " is repeated");
        } else if (context.dialect.allows(name.rule)
                || context.require(name.rule, token.describe(), span)) {
            context.isSpecializable |= text.endsWith("_id");
            int number = value == null ? -1 : layoutValue(value);
            qualifiers.layout.put(name.key(), new Qualifiers.Entry(text, number, span));
        }
    }

    /** After an error the value is 1, which suits every qualifier. */
    private int layoutValue(Expr value) {
        if (value instanceof Expr.Literal literal
                && TypeFacts.isInteger(value.type)
                && literal.asLong() >= 0
                && literal.asLong() <= Integer.MAX_VALUE) {
            return (int) literal.asLong();
        }
        if (!value.isPoison()) {
            context.error(
                    value.span, "a layout value must be a constant integer, and not negative");
        }
        return 1;
    }

    /**
     * Reports each qualifier that cannot stand on {@code what}. Precision is judged with the type.
     */
    void permit(
            Qualifiers qualifiers,
            Site site,
            String what,
            Set<Qualifier> keywords,
            Group... groups) {
        for (Map.Entry<Qualifier, Span> entry : qualifiers.keywords.entrySet()) {
            Qualifier qualifier = entry.getKey();
            boolean permitted =
                    keywords.contains(qualifier)
                            || qualifier == Qualifier.LAYOUT
                            || qualifier.group() == Group.PRECISION;
            for (Group group : groups) {
                permitted |= qualifier.group() == group;
            }
            if (!permitted) {
                context.error(
                        entry.getValue(), "'" + qualifier.keyword() + "' cannot qualify " + what);
            }
        }
        for (Qualifiers.Entry entry : qualifiers.layout.values()) {
            LayoutName name = LayoutName.of(entry.name());
            if (name == null || !name.fits(site)) {
                context.error(
                        entry.span(), "the layout '" + entry.name() + "' cannot qualify " + what);
            }
        }
    }

    /**
     * Checks the precision of a declared type. In SkSL a lower one makes it a {@code half} or a
     * {@code short}; in GLSL it changes nothing.
     */
    public Type withPrecision(Type type, Qualifiers qualifiers, Span span) {
        if (type instanceof ArrayType array) {
            return new ArrayType(withPrecision(array.element(), qualifiers, span), array.length());
        }
        Qualifier precision = qualifiers.first(Group.PRECISION);
        String key = precisionKey(type);
        if (precision == null) {
            if (key != null
                    && !context.dialect.has(Feature.MISSING_PRECISION)
                    && !hasDefault(type, key)) {
                context.error(
                        span,
                        context.quote(type)
                                + " needs a precision here, or a 'precision' statement before it");
            }
            return type;
        }
        boolean sized =
                !context.dialect.isSksl() && type.isPrimitive() && type.scalar() != ScalarType.BOOL;
        if (key == null && !sized && type != SpecialType.POISON) {
            context.error(span, context.quote(type) + " cannot have a precision");
        }
        if (key == null || !context.dialect.isSksl() || precision == Qualifier.HIGHP) {
            return type;
        }
        ScalarType scalar = type.scalar();
        return type.withScalar(
                scalar.isFloat()
                        ? ScalarType.HALF
                        : scalar.isSigned() ? ScalarType.SHORT : ScalarType.USHORT);
    }

    /** A {@code precision} statement. */
    public void setDefaultPrecision(Type type, Span span) {
        String key = precisionKey(type);
        if (key != null
                && (type == ScalarType.F32
                        || type == ScalarType.I32
                        || type instanceof OpaqueType)) {
            context.scopes.add(key, new Symbol.Precision());
        } else if (type != SpecialType.POISON) {
            context.error(span, context.quote(type) + " cannot have a default precision");
        }
    }

    /** The name under which a type's default precision is scoped; null if it has no precision. */
    private @Nullable String precisionKey(Type type) {
        if (type instanceof OpaqueType opaque) {
            return opaque.isChild() ? null : "precision of " + context.quote(type);
        }
        if (!type.isPrimitive()) {
            return null;
        }
        return switch (type.scalar()) {
            case F32 -> "precision of float";
            case I32, U32 -> "precision of int";
            default -> null;
        };
    }

    private boolean hasDefault(Type type, String key) {
        boolean predeclared =
                type.isPrimitive()
                        ? !type.scalar().isFloat() || !context.isStage(Stage.FRAGMENT)
                        : " 'sampler2D' 'samplerCube' 'atomic_uint' ".contains(context.quote(type));
        return predeclared || context.scopes.find(key) != null;
    }
}
