package inga.lang.tree;

import inga.source.Span;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** A function that the shader declares. Its prototypes and its definition share one of these. */
public final class UserFunction implements Callee {
    private final String name;
    private final Type result;
    private final List<Parameter> parameters;

    /** Its name in its definition, or until there is one in its first prototype. */
    public Span span;

    /** The parameters as that declaration has them. */
    public List<Variable> variables;

    public @Nullable Stmt body;

    /** The calls of other such functions in the body. */
    public final List<Expr.Call> calls = new ArrayList<>();

    public UserFunction(
            String name,
            Type result,
            List<Parameter> parameters,
            List<Variable> variables,
            Span span) {
        this.name = name;
        this.result = result;
        this.parameters = parameters;
        this.variables = variables;
        this.span = span;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Type result() {
        return result;
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }
}
