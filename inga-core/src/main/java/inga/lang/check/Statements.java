package inga.lang.check;

import inga.ir.Constant;
import inga.ir.Program.Stage;
import inga.lang.dialect.Feature;
import inga.lang.syntax.Token;
import inga.lang.tree.Expr;
import inga.lang.tree.Stmt;
import inga.lang.tree.Stmt.Jump.Kind;
import inga.lang.tree.Variable;
import inga.source.Span;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Checks statements. */
public final class Statements {
    private final Context context;
    private final Conversions conversions;

    /** The loops (true) and switches (false) around the statement that is being read. */
    private final List<Boolean> breakable = new ArrayList<>();

    public Statements(Context context) {
        this.context = context;
        conversions = new Conversions(context);
    }

    /** Starts the body of a loop or a switch; {@link #leave} ends it. */
    public void enter(boolean loop) {
        breakable.add(loop);
    }

    public void leave() {
        breakable.removeLast();
    }

    public Expr condition(Expr test) {
        return conversions.coerce(test, ScalarType.BOOL);
    }

    /** Notes the counter, if any, that the first clause of a {@code for} declares. */
    public @Nullable Variable beginFor(Stmt start) {
        Variable counter = CountedLoops.counter(start);
        if (counter != null) {
            counter.isLoopCounter = true;
        }
        return counter;
    }

    /** Applies the dialect's limits to a {@code for} in which nothing else was wrong. */
    public Stmt endFor(Stmt start, Stmt.Loop loop, boolean bodyWritesCounter, Span bodySpan) {
        return context.dialect.has(Feature.FREE_LOOPS)
                ? loop
                : new CountedLoops(context).check(start, loop, bodyWritesCounter, bodySpan);
    }

    public Stmt jump(Token keyword) {
        Span span = keyword.span();
        Kind kind =
                switch (keyword.text()) {
                    case "break" -> Kind.BREAK;
                    case "continue" -> Kind.CONTINUE;
                    case "demote" -> Kind.DEMOTE;
                    default -> Kind.DISCARD;
                };
        if (kind == Kind.BREAK && breakable.isEmpty()) {
            context.error(span, "'break' must be in a loop or a switch");
        } else if (kind == Kind.CONTINUE && !breakable.contains(true)) {
            context.error(span, "'continue' must be in a loop");
        } else if (kind == Kind.CONTINUE && !breakable.getLast()) {
            context.require(Feature.CONTINUE_IN_SWITCH, span);
        } else if ((kind == Kind.DISCARD || kind == Kind.DEMOTE)
                && context.require(Feature.DISCARD, span)
                && !context.isStage(Stage.FRAGMENT)) {
            context.error(span, keyword.describe() + " is only for fragment shaders");
        }
        return new Stmt.Jump(kind, span);
    }

    public Stmt returning(@Nullable Expr value, Span span) {
        Type result = Objects.requireNonNull(context.function).result();
        if (value == null) {
            if (result != SpecialType.VOID && result != SpecialType.POISON) {
                context.error(span, "this function must return " + context.quote(result));
            }
            return new Stmt.Return(null, span);
        }
        context.hasReturned = true;
        if (result == SpecialType.VOID) {
            context.error(span, "a 'void' function cannot return a value");
            return new Stmt.Return(null, span);
        }
        return new Stmt.Return(conversions.coerce(value, result), span);
    }

    public Expr selector(Expr given) {
        Expr value = conversions.read(given);
        if (context.dialect.isSksl() || value.isPoison()) {
            return conversions.coerce(value, ScalarType.I32);
        }
        return TypeFacts.isInteger(value.type)
                ? value
                : context.poison(
                        value.span, "a switch needs an integer, not " + context.quote(value.type));
    }

    /** The value of a label in the selector's type; null after an error. */
    public @Nullable Constant label(Expr selector, Expr label) {
        boolean widens =
                !context.dialect.isSksl()
                        && TypeFacts.isInteger(label.type)
                        && conversions.cost(selector, label.type) != Conversions.IMPOSSIBLE;
        Expr value =
                widens
                        ? conversions.convert(label, selector.type)
                        : conversions.coerce(label, selector.type);
        if (value instanceof Expr.Literal literal) {
            return literal.value;
        }
        if (!value.isPoison()) {
            context.error(label.span, "a label must be a constant integer");
        }
        return null;
    }
}
