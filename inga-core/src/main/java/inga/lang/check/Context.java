package inga.lang.check;

import inga.ir.Program.Stage;
import inga.lang.builtin.BuiltinFunctions;
import inga.lang.dialect.Dialect;
import inga.lang.dialect.Feature;
import inga.lang.dialect.TypeNames;
import inga.lang.tree.Expr;
import inga.lang.tree.Unit;
import inga.lang.tree.UserFunction;
import inga.lang.tree.Variable;
import inga.source.Diagnostics;
import inga.source.Refusal;
import inga.source.Span;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What all parts of the checker share while one text is read. */
public final class Context {
    public final Dialect dialect;
    public final Diagnostics diagnostics;
    public final Scopes scopes = new Scopes();
    public final Unit unit = new Unit();

    final BuiltinFunctions builtins;

    /**
     * The built-ins that a shader's own globals must keep clear of; in SkSL, those of any version.
     */
    final BuiltinFunctions taken;

    final Map<Integer, Number> specializations;
    final TypeFacts facts = new TypeFacts();

    /** The built-in variables that have been named so far. */
    final Map<String, Variable> builtinVariables = new HashMap<>();

    /** The arrays and blocks that get their sizes from how they are indexed. */
    final List<Variable> unsized = new ArrayList<>();

    /** Faults that OpenGL leaves to the linker, so that a lone unit may have them. */
    final List<Refusal> linkErrors = new ArrayList<>();

    /** The function whose body is being read. */
    @Nullable UserFunction function;

    /** Whether it has a {@code return} with a value so far. */
    boolean hasReturned;

    /** The scalars in its locals so far. */
    long localSlots;

    long globalSlots;

    /** Whether a specialization constant has been declared. */
    boolean isSpecializable;

    private long foldedSlots;

    /**
     * Starts a text.
     *
     * @param stage null only in SkSL, where {@code main} then tells
     */
    public Context(
            Dialect dialect,
            @Nullable Stage stage,
            Map<Integer, Number> specializations,
            Diagnostics diagnostics) {
        this.dialect = dialect;
        this.specializations = specializations;
        this.diagnostics = diagnostics;
        builtins = new BuiltinFunctions(dialect, stage);
        Dialect newest = new Dialect(Dialect.Family.SKSL, 300, Set.of());
        taken = dialect.isSksl() ? new BuiltinFunctions(newest, stage) : builtins;
        unit.stage = stage;
    }

    /** Applies an {@code #extension} directive from here on. */
    public void setExtension(String name, boolean enabled) {
        dialect.setExtension(name, enabled);
        builtins.reset();
    }

    /** Reports an error; gives up on the text once no more would be shown. */
    public void error(Span span, String message) {
        diagnostics.error(span, message);
        if (diagnostics.isFull()) {
            throw new Refusal(span, "too many errors");
        }
    }

    /** Reports an error, and returns what stands for the wrong expression. */
    public Expr poison(Span span, String message) {
        error(span, message);
        return new Expr.Poison(span);
    }

    /** Whether the dialect has a feature; if not, that is reported. */
    public boolean require(Feature feature, Span span) {
        return require(feature.rule(), feature.description(), span);
    }

    /** Whether a rule holds; if not, {@code what} is reported as missing from the dialect. */
    public boolean require(String rule, String what, Span span) {
        boolean allowed = dialect.allows(rule);
        if (!allowed) {
            error(span, dialect.lacks(what, rule));
        }
        return allowed;
    }

    /** Counts the work of comparing or converting a whole array or struct while compiling. */
    void spendOnFolding(Type type, Span span) {
        foldedSlots += facts.of(type).slots();
        if (foldedSlots > Limits.FOLDED_SCALARS) {
            throw new Refusal(
                    span,
                    "this shader compares or converts more than "
                            + Limits.FOLDED_SCALARS
                            + " scalars of whole arrays");
        }
    }

    /** A type's name in quotes, as this dialect spells it. */
    String quote(Type type) {
        return "'" + TypeNames.of(type, dialect) + "'";
    }

    boolean isStage(Stage stage) {
        return unit.stage == stage;
    }

    /** Gives a name its meaning in the innermost scope, unless it has one there already. */
    void declare(String name, Span span, Symbol symbol) {
        if (scopes.findHere(name) != null) {
            error(span, "'" + name + "' is already declared in this scope");
        } else if (dialect.isSksl() && scopes.isGlobal() && taken.has(name)) {
            error(span, "'" + name + "' is already a built-in function");
        } else if (!name.isEmpty()) {
            scopes.add(name, symbol);
        }
    }

    /** Reports a name that shaders may not declare. */
    void checkName(String name, Span span) {
        if (name.startsWith("gl_")) {
            error(span, "names that start with 'gl_' are reserved");
        } else if (name.length() > Limits.NAME_LENGTH) {
            error(span, "a name can have at most " + Limits.NAME_LENGTH + " characters");
        }
    }
}
