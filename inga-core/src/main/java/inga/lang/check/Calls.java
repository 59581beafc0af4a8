package inga.lang.check;

import inga.ir.Constant;
import inga.ir.Global.Space;
import inga.ir.Op;
import inga.lang.builtin.BuiltinVariables;
import inga.lang.dialect.Qualifier;
import inga.lang.dialect.TypeNames;
import inga.lang.syntax.Token;
import inga.lang.tree.Callee;
import inga.lang.tree.Callee.Mode;
import inga.lang.tree.Callee.Parameter;
import inga.lang.tree.Expr;
import inga.lang.tree.Operation;
import inga.lang.tree.UserFunction;
import inga.lang.tree.Variable;
import inga.source.Span;
import inga.source.Spelling;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Checks calls of functions and methods. */
public final class Calls {
    private final Context context;
    private final Conversions conversions;
    private final Overloads overloads;
    private final Places places;
    private final Selections selections;

    public Calls(Context context) {
        this.context = context;
        conversions = new Conversions(context);
        overloads = new Overloads(context);
        places = new Places(context);
        selections = new Selections(context);
    }

    public Expr function(Token token, List<Expr> arguments, Span span) {
        String name = token.text();
        Symbol symbol = context.scopes.find(name);
        List<Callee> candidates = new ArrayList<>();
        if (symbol instanceof Symbol.Functions functions) {
            candidates.addAll(functions.overloads());
        } else if (symbol != null) {
            return context.poison(token.span(), token.describe() + " is not a function");
        } else if (!context.builtins.has(name)) {
            return name.equals("helperInvocationEXT")
                            && arguments.isEmpty()
                            && context.dialect.allows("EXT_demote_to_helper_invocation")
                    ? new Names(context).value("gl_HelperInvocation", span)
                    : context.poison(token.span(), whyUnknown(name));
        }
        if (Constructors.anyPoison(arguments)) {
            return new Expr.Poison(span);
        }
        if (name.equals("main")) {
            return context.poison(span, "'main' cannot be called");
        }
        if (symbol == null
                && name.startsWith("interpolateAt")
                && !arguments.isEmpty()
                && arguments.getFirst() instanceof Expr.Swizzle swizzle) {
            List<Expr> whole = new ArrayList<>(arguments);
            whole.set(0, swizzle.base);
            Expr value = function(token, whole, span);
            return value.isPoison() ? value : selections.pick(value, swizzle.components, span);
        }
        Type first = arguments.isEmpty() ? null : arguments.getFirst().type;
        // SkSL breaks ties in favour of what was declared first; in GLSL the shader's own win.
        candidates.addAll(
                context.dialect.isSksl() ? 0 : candidates.size(),
                context.builtins.overloads(name, first));
        return resolve(name, candidates, arguments, span);
    }

    /** {@code base.name(arguments)}. */
    public Expr method(Expr base, Token name, List<Expr> arguments, Span span) {
        if (base.isPoison() || Constructors.anyPoison(arguments)) {
            return new Expr.Poison(span);
        }
        if (name.is("length") && arguments.isEmpty()) {
            return selections.length(base, span);
        }
        if (!name.is("eval") || !(base.type instanceof OpaqueType child) || !child.isChild()) {
            return context.poison(
                    name.span(), context.quote(base.type) + " has no method " + name.describe());
        }
        Type colour = VectorType.of(ScalarType.HALF, 4);
        List<Type> types =
                switch (child.kind()) {
                    case SHADER -> List.of(VectorType.of(ScalarType.F32, 2));
                    case COLOR_FILTER -> List.of(colour);
                    default -> List.of(colour, colour);
                };
        if (types.size() != arguments.size()) {
            return wrongCount("eval", types.size(), arguments.size(), span);
        }
        List<Parameter> parameters = new ArrayList<>(List.of(new Parameter(child, Mode.IN)));
        for (Type type : types) {
            parameters.add(new Parameter(type, Mode.IN));
        }
        List<Expr> all = new ArrayList<>(arguments);
        all.addFirst(base);
        Operation eval = new Operation.Single(Op.EVAL_CHILD, null, all.size());
        return call(new Callee.Intrinsic("eval", colour, parameters, eval), all, span);
    }

    private Expr resolve(String name, List<Callee> candidates, List<Expr> arguments, Span span) {
        List<Callee> best = overloads.best(candidates, arguments);
        if (best.size() == 1) {
            return call(best.getFirst(), arguments, span);
        }
        for (Callee candidate : candidates) {
            for (Parameter parameter : candidate.parameters()) {
                if (parameter.type() == SpecialType.POISON) {
                    return new Expr.Poison(span);
                }
            }
        }
        if (candidates.size() == 1) {
            return explain(candidates.getFirst(), arguments, span);
        }
        StringJoiner types = new StringJoiner(", ", "(", ")");
        for (Expr argument : arguments) {
            types.add(TypeNames.of(argument.type, context.dialect));
        }
        String verdict = best.isEmpty() ? "no overload of '" : "more than one overload of '";
        return context.poison(span, verdict + name + "' takes " + types);
    }

    /** Says why the one function of a name does not fit. */
    private Expr explain(Callee callee, List<Expr> arguments, Span span) {
        List<Parameter> parameters = callee.parameters();
        if (parameters.size() != arguments.size()) {
            return wrongCount(callee.name(), parameters.size(), arguments.size(), span);
        }
        int at = 0;
        while (overloads.cost(arguments.get(at), parameters.get(at)) != Conversions.IMPOSSIBLE) {
            at++;
        }
        return context.poison(
                arguments.get(at).span,
                "argument %d of '%s' must be %s, not %s"
                        .formatted(
                                at + 1,
                                callee.name(),
                                context.quote(parameters.get(at).type()),
                                context.quote(arguments.get(at).type)));
    }

    private Expr wrongCount(String name, int wanted, int given, Span span) {
        String noun = wanted == 1 ? " argument" : " arguments";
        return context.poison(span, "'" + name + "' takes " + wanted + noun + ", not " + given);
    }

    private Expr call(Callee callee, List<Expr> given, Span span) {
        List<Expr> arguments = new ArrayList<>(given.size());
        for (int i = 0; i < given.size(); i++) {
            Expr argument = pass(given.get(i), callee.parameters().get(i));
            String fault = argument.isPoison() ? null : fault(argument, callee, i);
            arguments.add(fault == null ? argument : context.poison(argument.span, fault));
        }
        if (Constructors.anyPoison(arguments) || callee.result() == SpecialType.POISON) {
            return new Expr.Poison(span);
        }
        if (callee instanceof Callee.Intrinsic intrinsic) {
            Constant value = Folding.fold(intrinsic.operation(), callee.result(), arguments);
            if (value != null && (!context.dialect.isSksl() || isFinite(value))) {
                return new Expr.Literal(value, span);
            }
        }
        Expr.Call call = new Expr.Call(callee, arguments, span);
        if (callee instanceof UserFunction) {
            (context.function == null ? context.unit.initializerCalls : context.function.calls)
                    .add(call);
        }
        return call;
    }

    /** Skia does not count an infinity or a NaN from a function as a constant. */
    private static boolean isFinite(Constant value) {
        for (Constant part : Folding.scalars(value)) {
            if (part.type().scalar().isFloat() && !Double.isFinite(part.asDouble())) {
                return false;
            }
        }
        return true;
    }

    private Expr pass(Expr argument, Parameter parameter) {
        Mode mode = parameter.mode();
        if (mode.copiesOut() || mode == Mode.ATOMIC) {
            Expr source = mode == Mode.OUT ? argument : conversions.read(argument);
            return places.write(source) ? source : new Expr.Poison(argument.span);
        }
        return mode.isReference() ? argument : conversions.coerce(argument, parameter.type());
    }

    /** What is wrong with an argument that has the right type; null if nothing is. */
    private @Nullable String fault(Expr argument, Callee callee, int index) {
        Variable source = Places.declaration(argument);
        Space space = source == null ? null : source.space;
        Mode mode = callee.parameters().get(index).mode();
        return switch (mode) {
            case OUT, INOUT, REFERENCE -> null;
            case ATOMIC ->
                    space == Space.STORAGE_BLOCK || space == Space.SHARED
                            ? null
                            : "an atomic operation needs a part of a buffer or a 'shared' variable";
            case INTERPOLANT -> space == Space.INPUT ? null : "only an input can be interpolated";
            case CONSTANT, TEXEL_OFFSET, COMPONENT, CLUSTER ->
                    argument instanceof Expr.Literal literal
                            ? rangeFault(literal, mode)
                            : "this argument of '" + callee.name() + "' must be a constant";
            case IN, LOADED, STORED, UPDATED ->
                    source != null && argument.type instanceof OpaqueType
                            ? accessFault(source, callee, index)
                            : null;
        };
    }

    private static @Nullable String rangeFault(Expr.Literal literal, Mode mode) {
        if (mode == Mode.COMPONENT) {
            return literal.asLong() >= 0 && literal.asLong() <= 3
                    ? null
                    : "the component must be 0, 1, 2 or 3";
        }
        if (mode == Mode.CLUSTER) {
            return Long.bitCount(literal.asLong()) == 1
                    ? null
                    : "the size of a cluster must be a power of two";
        }
        for (Constant part :
                mode == Mode.TEXEL_OFFSET ? Folding.scalars(literal.value) : List.<Constant>of()) {
            if (part.signed() < BuiltinVariables.MIN_TEXEL_OFFSET
                    || part.signed() > BuiltinVariables.MAX_TEXEL_OFFSET) {
                return "an offset must be from %d to %d"
                        .formatted(
                                BuiltinVariables.MIN_TEXEL_OFFSET,
                                BuiltinVariables.MAX_TEXEL_OFFSET);
            }
        }
        return null;
    }

    /** A function may not read a {@code writeonly} image, or write a {@code readonly} one. */
    private static @Nullable String accessFault(Variable image, Callee callee, int index) {
        Mode mode = callee.parameters().get(index).mode();
        for (Qualifier limit : List.of(Qualifier.READONLY, Qualifier.WRITEONLY)) {
            boolean breaks =
                    callee instanceof UserFunction function
                            ? !function.variables.get(index).qualifiers.has(limit)
                            : mode == Mode.UPDATED
                                    || mode
                                            == (limit == Qualifier.READONLY
                                                    ? Mode.STORED
                                                    : Mode.LOADED);
            if (breaks && image.qualifiers.has(limit)) {
                return "'%s' is '%s' and cannot be given to '%s'"
                        .formatted(image.name, limit.keyword(), callee.name());
            }
        }
        return null;
    }

    private String whyUnknown(String name) {
        String absent = context.builtins.whyAbsent(name);
        if (absent != null) {
            return absent;
        }
        List<String> known = new ArrayList<>(context.scopes.names());
        known.addAll(context.builtins.names());
        return "there is no function '" + name + "'" + Spelling.hint(name, known);
    }
}
