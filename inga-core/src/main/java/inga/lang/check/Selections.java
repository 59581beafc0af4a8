package inga.lang.check;

import inga.ir.Constant;
import inga.ir.Global.Space;
import inga.ir.Op;
import inga.ir.Program.Stage;
import inga.ir.Value;
import inga.lang.dialect.Feature;
import inga.lang.tree.Callee;
import inga.lang.tree.Construction;
import inga.lang.tree.Emitter;
import inga.lang.tree.Expr;
import inga.lang.tree.Operation;
import inga.lang.tree.Variable;
import inga.source.Refusal;
import inga.source.Span;
import inga.source.Spelling;
import inga.types.ArrayType;
import inga.types.MatrixType;
import inga.types.OpaqueType;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Checks members, swizzles, indexing and {@code length()}. */
public final class Selections {
    /** The sets of letters; the last is SkSL's alone. */
    private static final String LETTERS = "xyzwrgbastpqLTRB";

    private final Context context;
    private final Conversions conversions;

    public Selections(Context context) {
        this.context = context;
        conversions = new Conversions(context);
    }

    /** {@code base.name}, where the name is at {@code at}. */
    public Expr member(Expr base, String name, Span at) {
        Span span = base.span.to(at);
        if (base.isPoison()) {
            return base;
        }
        if (base.type instanceof VectorType || base.type instanceof ScalarType) {
            return swizzle(base, name, at);
        }
        List<String> known = new ArrayList<>();
        if (base.type instanceof StructType struct) {
            int index = struct.indexOf(name);
            if (index >= 0) {
                return part(base, index, span);
            }
            for (StructType.Member member : struct.members()) {
                known.add(member.name());
            }
        }
        return context.poison(
                at,
                context.quote(base.type)
                        + " has no member '"
                        + name
                        + "'"
                        + Spelling.hint(name, known));
    }

    private Expr part(Expr base, int index, Span span) {
        Type type = base.type.element(index);
        Constant known = knownPart(base, index);
        if (type == SpecialType.POISON) {
            return new Expr.Poison(span);
        }
        return known != null
                ? new Expr.Literal(known, span)
                : new Expr.Part(base, new Expr.Literal(Constant.i32(index), span), type, span);
    }

    private @Nullable Constant knownPart(Expr base, int index) {
        return base instanceof Expr.Literal || context.dialect.isSksl()
                ? Folding.knownPart(base, index)
                : null;
    }

    private Expr swizzle(Expr given, String mask, Span at) {
        Span span = given.span.to(at);
        Expr base = given.untyped ? conversions.convert(given, given.type) : given;
        if (base.isPoison()
                || (base.type instanceof ScalarType
                        && !context.require(Feature.SCALAR_SWIZZLES, at))) {
            return new Expr.Poison(span);
        }
        int[] components = new int[mask.length()];
        int count = 0;
        int set = -1;
        for (int i = 0; i < mask.length(); i++) {
            char letter = mask.charAt(i);
            if ((letter == '0' || letter == '1')
                    && context.dialect.has(Feature.CONSTANT_SWIZZLES)) {
                continue;
            }
            int place = LETTERS.indexOf(letter);
            if (place < 0
                    || (place >= 12 && !context.dialect.isSksl())
                    || place % 4 >= base.type.scalarCount()) {
                return context.poison(
                        at, context.quote(base.type) + " has no component '" + letter + "'");
            }
            if (set >= 0 && set != place / 4) {
                return context.poison(
                        at, "the swizzle '" + mask + "' mixes letters of different sets");
            }
            set = place / 4;
            components[count++] = place % 4;
        }
        if (count == 0 || mask.length() > 4) {
            return context.poison(
                    at, "a swizzle has at most four components, and not only constants");
        }
        Expr picked = pick(base, Arrays.copyOf(components, count), span);
        return count == mask.length() ? picked : withConstants(picked, mask, span);
    }

    /** Puts the constants of a mask behind the picked components, and then all in their order. */
    private Expr withConstants(Expr picked, String mask, Span span) {
        ScalarType scalar = picked.type.scalar();
        List<Expr> parts = new ArrayList<>(List.of(picked));
        int[] order = new int[mask.length()];
        int letters = 0;
        for (int i = 0; i < order.length; i++) {
            char letter = mask.charAt(i);
            if (Character.isDigit(letter)) {
                order[i] = picked.type.scalarCount() + parts.size() - 1;
                parts.add(
                        new Expr.Literal(
                                Folding.convert(Constant.i32(letter - '0'), scalar), span));
            } else {
                order[i] = letters++;
            }
        }
        Type type = VectorType.of(scalar, order.length);
        return pick(Folding.apply(Construction.PRIMITIVE, type, parts, false, span), order, span);
    }

    /** A swizzle whose components are known to exist. */
    Expr pick(Expr base, int[] components, Span span) {
        if (base instanceof Expr.Literal literal) {
            return new Expr.Literal(Folding.swizzle(literal.value, components), span);
        }
        if (base instanceof Expr.Swizzle inner) {
            int[] composed = new int[components.length];
            for (int i = 0; i < composed.length; i++) {
                composed[i] = inner.components[components[i]];
            }
            return pick(inner.base, composed, span);
        }
        if (components.length == 1) {
            return base.type instanceof ScalarType ? base : part(base, components[0], span);
        }
        return new Expr.Swizzle(base, components, span);
    }

    /** {@code base[index]}. */
    public Expr index(Expr base, Expr given, Span span) {
        Expr index = conversions.read(given);
        Type type = base.type;
        if (base.isPoison() || index.isPoison()) {
            return new Expr.Poison(span);
        }
        if (!(type instanceof ArrayType
                || type instanceof VectorType
                || type instanceof MatrixType)) {
            return context.poison(base.span, context.quote(type) + " cannot be indexed");
        }
        if (!TypeFacts.isInteger(index.type)) {
            return context.poison(
                    index.span, "an index must be an integer, not " + context.quote(index.type));
        }
        if (index instanceof Expr.Literal literal) {
            return constantIndex(base, literal, span);
        }
        if (!permitsVariableIndex(base, index)) {
            return new Expr.Poison(span);
        }
        ScalarType word = index.type.scalar().isSigned() ? ScalarType.I32 : ScalarType.U32;
        return new Expr.Part(base, conversions.convert(index, word), type.element(0), span);
    }

    private Expr constantIndex(Expr base, Expr.Literal index, Span span) {
        long at = index.asLong();
        boolean unsized = TypeFacts.isUnsized(base.type);
        if (at < 0 || at >= (unsized ? Integer.MAX_VALUE : base.type.length())) {
            String fault = "the index " + at + " is out of range for " + context.quote(base.type);
            if (!context.isSpecializable) {
                return context.poison(index.span, fault);
            }
            // Code that a specialization switches off may hold such an index.
            context.diagnostics.warning(index.span, fault);
            Expr outside = new Expr.Literal(Constant.i32(-1), index.span);
            return new Expr.Part(base, outside, base.type.element(0), span);
        }
        Variable array = unsized ? Places.declaration(base) : null;
        if (array != null) {
            array.highestIndex = Math.max(array.highestIndex, (int) at);
        }
        return base instanceof Expr.Swizzle
                ? pick(base, new int[] {(int) at}, span)
                : part(base, (int) at, span);
    }

    private boolean permitsVariableIndex(Expr base, Expr index) {
        if (!context.dialect.has(Feature.FREE_INDEXING) && !isUnrollable(index)) {
            return context.require(Feature.FREE_INDEXING, index.span);
        }
        Variable variable = base.type instanceof ArrayType ? Places.declaration(base) : null;
        if (variable == null) {
            return true;
        }
        boolean handles = TypeFacts.innermost(base.type) instanceof OpaqueType;
        if (TypeFacts.isUnsized(base.type) && !variable.isOpenEnded) {
            String fault = "an array without a size can only be indexed by constants";
            if (variable.space != Space.STORAGE_BLOCK) {
                context.error(index.span, fault);
                return false;
            }
            context.linkErrors.add(new Refusal(index.span, fault));
        }
        if (variable.space == Space.OUTPUT
                && context.isStage(Stage.FRAGMENT)
                && variable.builtin == null
                && context.dialect.allows("es300")) {
            context.error(index.span, "an array of outputs can only be indexed by constants");
            return false;
        }
        boolean counters = context.facts.has(base.type, TypeFacts.Trait.COUNTER);
        return !((handles && !counters) || Blocks.isInMemory(variable))
                || context.require(Feature.DYNAMIC_OPAQUE_INDEXING, index.span);
    }

    /** Whether an index becomes a constant once the loops around it are unrolled. */
    private static boolean isUnrollable(Expr index) {
        if (index instanceof Expr.Name name) {
            return name.variable.isLoopCounter;
        }
        if (index instanceof Expr.Call
                || index instanceof Expr.Assign
                || index instanceof Expr.Sequence) {
            return false;
        }
        for (Expr operand : index.operands) {
            if (!isUnrollable(operand)) {
                return false;
            }
        }
        return true;
    }

    /** {@code base.length()}. */
    Expr length(Expr base, Span span) {
        Type type = base.type;
        if (!(type instanceof ArrayType
                || type instanceof VectorType
                || type instanceof MatrixType)) {
            return context.poison(span, context.quote(type) + " has no length");
        }
        if (!context.require(
                type instanceof ArrayType ? Feature.ARRAY_LENGTH : Feature.VECTOR_LENGTH, span)) {
            return new Expr.Poison(span);
        }
        if (!TypeFacts.isUnsized(type)) {
            Expr length = new Expr.Literal(Constant.i32(type.length()), span);
            return Folding.hasEffects(base) ? new Expr.Sequence(base, length, span) : length;
        }
        Variable array = Places.declaration(base);
        boolean later = context.dialect.allows("gl430 ARB_shader_storage_buffer_object");
        if (array == null || !(array.isOpenEnded || later)) {
            return context.poison(span, "this array has no size yet");
        }
        Callee measure =
                new Callee.Intrinsic(
                        "length",
                        ScalarType.I32,
                        List.of(new Callee.Parameter(type, Callee.Mode.REFERENCE)),
                        new LateLength());
        return new Expr.Call(measure, List.of(base), span);
    }

    /** The length that the end of the text has given an array, or else that its buffer gives it. */
    private record LateLength() implements Operation {
        @Override
        public Value build(Emitter out, Type result, Value[] args) {
            Type array = ((PointerType) args[0].type()).pointee();
            return TypeFacts.isUnsized(array)
                    ? out.op(Op.ARRAY_LENGTH, result, args)
                    : Constant.i32(array.length());
        }
    }
}
