package inga.lang.check;

import inga.lang.check.LayoutName.Site;
import inga.lang.check.TypeFacts.Trait;
import inga.lang.dialect.Feature;
import inga.lang.syntax.Token;
import inga.lang.tree.Expr;
import inga.lang.tree.Variable;
import inga.source.Refusal;
import inga.source.Span;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes and checks array and struct types. */
public final class Types {
    private final Context context;

    public Types(Context context) {
        this.context = context;
    }

    /** The length that an expression in brackets gives; 1 after an error. */
    public int arrayLength(Expr size) {
        if (size instanceof Expr.Literal literal && TypeFacts.isInteger(size.type)) {
            if (literal.asLong() > 0 && literal.asLong() <= Integer.MAX_VALUE) {
                return (int) literal.asLong();
            }
            context.error(size.span, "the size of an array must be from 1 to " + Integer.MAX_VALUE);
        } else if (!size.isPoison()) {
            context.error(size.span, "the size of an array must be a constant integer");
        }
        return 1;
    }

    public Type arrayOf(Type element, int length, Span span) {
        if (element == SpecialType.POISON
                || (element instanceof ArrayType
                        && !context.require(Feature.ARRAYS_OF_ARRAYS, span))) {
            return SpecialType.POISON;
        }
        ArrayType array = new ArrayType(element, length);
        boolean sksl = context.dialect.isSksl();
        int limit = sksl ? Limits.SKSL_SLOTS : Integer.MAX_VALUE - 1;
        String fault = null;
        if (element == SpecialType.VOID
                || (element instanceof OpaqueType opaque && opaque.isChild())) {
            fault = "there are no arrays of " + context.quote(element);
        } else if (array.isUnsized()
                && !context.dialect.has(Feature.SIZE_FROM_INITIALIZER)
                && !context.dialect.has(Feature.SIZE_FROM_USE)) {
            fault = "an array needs a size";
        } else if (context.facts.of(array).slots() > limit) {
            fault = "an array can hold at most " + limit + " scalars";
        }
        if (fault != null) {
            context.error(span, fault);
            return SpecialType.POISON;
        }
        checkDepth(array, span);
        return array;
    }

    /** Makes a struct, and declares its name if it has one. */
    public Type struct(@Nullable Token name, List<Variable> members, Span span) {
        Qualifications qualifications = new Qualifications(context);
        for (Variable member : members) {
            qualifications.permit(member.qualifiers, Site.NONE, "a member of a struct", Set.of());
            if (context.facts.has(member.type, Trait.UNSIZED)) {
                reject(member, "an array in a struct needs a size");
            } else if (context.facts.has(
                    member.type, context.dialect.isSksl() ? Trait.OPAQUE : Trait.COUNTER)) {
                reject(member, "a struct cannot hold " + context.quote(member.type));
            }
        }
        StructType struct = fromMembers(name == null ? "struct" : name.text(), members, span);
        if (context.dialect.isSksl()
                && context.facts.of(struct).depth() > Limits.SKSL_STRUCT_DEPTH) {
            context.error(span, "structs can nest only " + Limits.SKSL_STRUCT_DEPTH + " deep");
            struct = new StructType(struct.name(), List.of());
        }
        if (context.dialect.isSksl() && context.facts.of(struct).slots() >= Limits.SKSL_SLOTS) {
            context.error(span, "a struct must hold fewer than " + Limits.SKSL_SLOTS + " scalars");
            struct = new StructType(struct.name(), List.of());
        }
        Type type = struct.length() == 0 ? SpecialType.POISON : struct;
        if (name == null) {
            context.require(Feature.UNNAMED_STRUCTS, span);
        } else {
            context.checkName(name.text(), name.span());
            context.declare(name.text(), name.span(), new Symbol.Struct(type));
        }
        return type;
    }

    /** The type of a struct or a block, after the checks that both need. */
    StructType fromMembers(String name, List<Variable> members, Span span) {
        if (members.isEmpty() || members.size() > Limits.MEMBERS) {
            context.error(
                    span, "'" + name + "' must have from 1 to " + Limits.MEMBERS + " members");
        }
        Set<String> names = new HashSet<>();
        for (Variable member : members) {
            context.checkName(member.name, member.span);
            if (!names.add(member.name)) {
                context.error(
                        member.span, "'" + name + "' already has a member '" + member.name + "'");
            } else if (member.type == SpecialType.VOID) {
                reject(member, "a member cannot be 'void'");
            }
        }
        StructType struct = assemble(name, members);
        checkDepth(struct, span);
        return struct;
    }

    static StructType assemble(String name, List<Variable> members) {
        List<StructType.Member> parts = new ArrayList<>();
        for (Variable member : members) {
            parts.add(new StructType.Member(member.name, member.type));
        }
        return new StructType(name, parts);
    }

    /** Reports a variable's type as wrong; nothing more is said about uses of it. */
    void reject(Variable variable, String message) {
        context.error(variable.span, message);
        variable.type = SpecialType.POISON;
    }

    private void checkDepth(Type type, Span span) {
        if (context.facts.of(type).depth() > Limits.TYPE_DEPTH) {
            throw new Refusal(
                    span, "arrays and structs can nest only " + Limits.TYPE_DEPTH + " deep");
        }
    }
}
