package inga.lang.check;

import inga.ir.Program.Stage;
import inga.lang.check.LayoutName.Site;
import inga.lang.check.TypeFacts.Trait;
import inga.lang.dialect.Feature;
import inga.lang.dialect.Qualifier;
import inga.lang.dialect.Qualifier.Group;
import inga.lang.syntax.Token;
import inga.lang.tree.Callee;
import inga.lang.tree.Callee.Mode;
import inga.lang.tree.Callee.Parameter;
import inga.lang.tree.Qualifiers;
import inga.lang.tree.Stmt;
import inga.lang.tree.UserFunction;
import inga.lang.tree.Variable;
import inga.source.Refusal;
import inga.source.Span;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Checks prototypes and definitions of functions. */
public final class Functions {
    private final Context context;
    private final Types types;
    private final Qualifications qualifications;

    private int errorsBeforeBody;

    public Functions(Context context) {
        this.context = context;
        types = new Types(context);
        qualifications = new Qualifications(context);
    }

    /** Checks a function's header, and returns the function that a body after it belongs to. */
    public UserFunction declare(
            Qualifiers qualifiers,
            Type result,
            Token name,
            List<Variable> variables,
            boolean defines) {
        qualifications.permit(
                qualifiers, Site.NONE, "a function", Set.of(Qualifier.PRECISE), Group.HINT);
        context.checkName(name.text(), name.span());
        List<Parameter> parameters = new ArrayList<>();
        for (Variable variable : variables) {
            parameters.add(parameter(variable));
        }
        UserFunction function =
                new UserFunction(
                        name.text(),
                        result(result, name.span()),
                        parameters,
                        variables,
                        name.span());
        if (name.is("main") && !isEntry(function)) {
            return function;
        }
        checkAgainstBuiltins(function);
        if (!(context.scopes.findHere(name.text()) instanceof Symbol.Functions functions)) {
            List<UserFunction> overloads = new ArrayList<>(List.of(function));
            if (context.scopes.findHere(name.text()) == null) {
                context.scopes.add(name.text(), new Symbol.Functions(overloads));
            } else {
                context.error(
                        name.span(),
                        name.describe() + " is already declared, and not as a function");
            }
            return function;
        }
        for (UserFunction earlier : functions.overloads()) {
            if (earlier.takesSameTypes(function)) {
                return redeclare(earlier, function, defines);
            }
        }
        if (functions.overloads().size() >= Limits.OVERLOADS) {
            throw new Refusal(
                    name.span(), "a name can have at most " + Limits.OVERLOADS + " overloads");
        }
        functions.overloads().add(function);
        return function;
    }

    private Type result(Type type, Span span) {
        boolean permitted = true;
        if (context.facts.has(type, Trait.OPAQUE) || context.facts.has(type, Trait.UNSIZED)) {
            context.error(span, "a function cannot return " + context.quote(type));
            permitted = false;
        } else if (type instanceof ArrayType) {
            permitted = context.require(Feature.ARRAY_RETURNS, span);
        } else if (context.facts.has(type, Trait.ARRAY)) {
            permitted = context.require(Feature.ARRAY_VALUES, span);
        }
        return permitted ? type : SpecialType.POISON;
    }

    private Parameter parameter(Variable variable) {
        Qualifiers qualifiers = variable.qualifiers;
        boolean image =
                TypeFacts.innermost(variable.type) instanceof OpaqueType opaque
                        && opaque.kind() == OpaqueType.Kind.IMAGE;
        qualifications.permit(
                qualifiers,
                image ? Site.IMAGE_PARAMETER : Site.NONE,
                "this parameter",
                Set.of(
                        Qualifier.CONST,
                        Qualifier.IN,
                        Qualifier.OUT,
                        Qualifier.INOUT,
                        Qualifier.PRECISE,
                        Qualifier.NONUNIFORM),
                image ? Group.MEMORY : Group.PRECISION);
        context.checkName(variable.name, variable.span);
        Mode mode = qualifiers.has(Qualifier.OUT) ? Mode.OUT : Mode.IN;
        if (qualifiers.has(Qualifier.INOUT) || (mode == Mode.OUT && qualifiers.has(Qualifier.IN))) {
            mode = Mode.INOUT;
        }
        Type type = variable.type;
        boolean opaque = context.facts.has(type, Trait.OPAQUE);
        if (type == SpecialType.VOID
                || context.facts.has(type, Trait.UNSIZED)
                || (opaque && context.dialect.isSksl())) {
            types.reject(variable, "a parameter cannot have the type " + context.quote(type));
        } else if (mode != Mode.IN && (opaque || qualifiers.has(Qualifier.CONST))) {
            context.error(
                    variable.span,
                    "a parameter that is 'const' or opaque cannot be 'out' or 'inout'");
        }
        new Variables(context).checkSize(variable);
        return new Parameter(
                variable.type, context.facts.has(type, Trait.COUNTER) ? Mode.REFERENCE : mode);
    }

    private void checkAgainstBuiltins(UserFunction function) {
        if (!context.taken.has(function.name())
                || !context.require(Feature.OVERLOADED_BUILTINS, function.span)) {
            return;
        }
        Type first =
                function.parameters().isEmpty() ? null : function.parameters().getFirst().type();
        for (Callee builtin : context.taken.overloads(function.name(), first)) {
            if (builtin.takesSameTypes(function)) {
                context.require(Feature.REPLACED_BUILTINS, function.span);
                return;
            }
        }
    }

    private UserFunction redeclare(UserFunction earlier, UserFunction again, boolean defines) {
        String name = "'" + again.name() + "'";
        String fault = null;
        for (int i = 0; i < again.variables.size(); i++) {
            boolean sameMode =
                    earlier.parameters().get(i).mode() == again.parameters().get(i).mode();
            if (!sameMode || isConst(earlier, i) != isConst(again, i)) {
                fault =
                        "parameter "
                                + (i + 1)
                                + " of "
                                + name
                                + " was declared with other qualifiers";
            }
        }
        if (!earlier.result().equals(again.result())) {
            fault = name + " was declared with the same parameters and another result type";
        } else if (defines && earlier.body != null) {
            fault = name + " is already defined";
        }
        if (fault != null) {
            context.error(again.span, fault);
            return again;
        }
        if (defines) {
            earlier.variables = again.variables;
            earlier.span = again.span;
        } else if (earlier.body == null) {
            context.require(Feature.REPEATED_PROTOTYPES, again.span);
        }
        return earlier;
    }

    private static boolean isConst(UserFunction function, int parameter) {
        return function.variables.get(parameter).qualifiers.has(Qualifier.CONST);
    }

    /** Whether {@code main} has the signature that the stage asks for. */
    private boolean isEntry(UserFunction main) {
        if (!context.dialect.isSksl()) {
            boolean plain = main.result() == SpecialType.VOID && main.parameters().isEmpty();
            if (!plain) {
                context.error(main.span, "the signature of 'main' must be 'void main()'");
            }
            return plain;
        }
        Stage kind = effectKind(main);
        Stage wanted = context.unit.stage;
        if (kind != null && (wanted == null || wanted == kind)) {
            context.unit.stage = kind;
            return true;
        }
        String forms =
                switch (wanted == null ? Stage.FRAGMENT : wanted) {
                    case SHADER -> "'half4 main(float2)' in a shader";
                    case COLOR_FILTER -> "'half4 main(half4)' in a colour filter";
                    case BLENDER -> "'half4 main(half4, half4)' in a blender";
                    default ->
                            "'half4 main(float2)', 'half4 main(half4)' or 'half4 main(half4, half4)'";
                };
        context.error(main.span, "the signature of 'main' must be " + forms);
        return false;
    }

    private static @Nullable Stage effectKind(UserFunction main) {
        List<Parameter> parameters = main.parameters();
        int colours = 0;
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i).mode() != Mode.IN || isConst(main, i)) {
                return null;
            }
            colours += isColour(parameters.get(i).type()) ? 1 : 0;
        }
        if (!isColour(main.result()) || parameters.isEmpty() || parameters.size() > 2) {
            return null;
        }
        if (colours == parameters.size()) {
            return colours == 1 ? Stage.COLOR_FILTER : Stage.BLENDER;
        }
        boolean position = parameters.getFirst().type() == VectorType.of(ScalarType.F32, 2);
        return position && parameters.size() == 1 ? Stage.SHADER : null;
    }

    private static boolean isColour(Type type) {
        return type instanceof VectorType && type.length() == 4 && type.scalar().isFloat();
    }

    /** Starts a body, in a scope that the caller has opened, by declaring the parameters. */
    public void beginBody(UserFunction function) {
        context.function = function;
        context.localSlots = 0;
        context.hasReturned = false;
        errorsBeforeBody = context.diagnostics.errorCount();
        for (Variable variable : function.variables) {
            context.declare(variable.name, variable.span, new Symbol.Value(variable));
            new Variables(context).countSlots(variable);
        }
    }

    /** Ends a body, whose opening brace is at {@code span}. */
    public void endBody(UserFunction function, Stmt body, Span span) {
        context.function = null;
        function.body = body;
        context.unit.functions.add(function);
        if (function.name().equals("main")) {
            context.unit.main = function;
        }
        if (context.diagnostics.errorCount() > errorsBeforeBody) {
            return;
        }
        // GLSL only asks for a return somewhere.
        boolean sksl = context.dialect.isSksl();
        boolean returns = sksl ? Flow.alwaysReturns(body) : context.hasReturned;
        if (function.result() != SpecialType.VOID
                && function.result() != SpecialType.POISON
                && !returns) {
            context.error(span, "'" + function.name() + "' can end without returning a value");
        }
        for (int i = 0; sksl && i < function.variables.size(); i++) {
            Variable variable = function.variables.get(i);
            if (function.parameters().get(i).mode() == Mode.OUT && variable.writes == 0) {
                context.error(
                        variable.span,
                        "the 'out' parameter '" + variable.name + "' is never assigned to");
            }
        }
    }
}
