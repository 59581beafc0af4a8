package inga.lang.check;

import inga.ir.Constant;
import inga.ir.Global.Space;
import inga.lang.check.Constructors.Initializer;
import inga.lang.check.LayoutName.Site;
import inga.lang.check.TypeFacts.Trait;
import inga.lang.dialect.Feature;
import inga.lang.dialect.Qualifier;
import inga.lang.syntax.Token;
import inga.lang.tree.Expr;
import inga.lang.tree.Qualifiers;
import inga.lang.tree.Stmt;
import inga.lang.tree.Variable;
import inga.source.Span;
import inga.types.ArrayType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.Set;

/** Checks declarations of local and global variables. */
public final class Variables {
    private final Context context;
    private final Types types;
    private final Qualifications qualifications;
    private final Interfaces interfaces;

    public Variables(Context context) {
        this.context = context;
        types = new Types(context);
        qualifications = new Qualifications(context);
        interfaces = new Interfaces(context);
    }

    /**
     * Declares one variable. The result is what runs in its place, which for a global is nothing.
     */
    public Stmt declare(
            Qualifiers qualifiers, Type type, Token name, @Nullable Initializer initializer) {
        boolean global = context.scopes.isGlobal();
        if (initializer == null && redeclares(qualifiers, type, name)) {
            return Stmt.EMPTY;
        }
        Space space = global ? interfaces.space(qualifiers) : null;
        Variable variable = new Variable(name.text(), type, qualifiers, space, name.span());
        context.checkName(variable.name, variable.span);
        if (type == SpecialType.VOID) {
            types.reject(variable, "a variable cannot be 'void'");
        } else if (space != Space.UNIFORM && context.facts.has(type, Trait.OPAQUE)) {
            types.reject(
                    variable,
                    "a variable of type " + context.quote(type) + " must be a global 'uniform'");
        }
        checkSize(variable);
        Expr initial = initializer == null ? null : initialValue(variable, initializer);
        if (initializer == null) {
            withoutInitializer(variable);
        }
        if (global) {
            interfaces.check(variable);
        } else {
            checkLocal(variable);
        }
        countSlots(variable);
        context.declare(variable.name, variable.span, new Symbol.Value(variable));
        if (variable.value != null) {
            return Stmt.EMPTY;
        }
        if (!global) {
            return new Stmt.Declare(variable, initial);
        }
        context.unit.globals.add(variable);
        if (initial != null && space == Space.PRIVATE) {
            context.unit.initializers.add(new Stmt.Declare(variable, initial));
        }
        return Stmt.EMPTY;
    }

    /** A type with no variable after it, which can only set the offset of the next counter. */
    public void declareNothing(Qualifiers qualifiers, Type type, Span span) {
        if (context.facts.has(type, Trait.COUNTER) && qualifiers.has("offset")) {
            interfaces.moveCounterOffset(qualifiers);
        } else if (TypeFacts.isUnsized(type) && context.dialect.isEs()) {
            context.error(span, "an array needs a size");
        } else {
            context.require(Feature.EMPTY_DECLARATIONS, span);
        }
    }

    /** Adds {@code invariant} or {@code precise} to a variable that is already declared. */
    public void requalify(Qualifiers qualifiers, Token name) {
        qualifications.permit(
                qualifiers,
                Site.NONE,
                "a variable that is already declared",
                Set.of(Qualifier.INVARIANT, Qualifier.PRECISE));
        Symbol symbol = context.scopes.find(name.text());
        Variable variable =
                symbol instanceof Symbol.Value value
                        ? value.variable()
                        : new Names(context).builtin(name.text(), name.span());
        if (variable == null) {
            context.error(name.span(), name.describe() + " is not a declared variable");
        } else if (qualifiers.has(Qualifier.INVARIANT)) {
            if (!context.scopes.isGlobal() || variable.isUsed) {
                context.error(
                        name.span(),
                        "'invariant' must be given outside functions, and before any use");
            }
            variable.qualifiers = variable.qualifiers.with(qualifiers);
            interfaces.checkInvariance(variable);
        }
    }

    /** Gives a size or a layout to a built-in variable, or a size to an array that has none. */
    boolean redeclares(Qualifiers qualifiers, Type type, Token name) {
        Variable builtin =
                name.text().startsWith("gl_") && context.scopes.isGlobal()
                        ? new Names(context).builtin(name.text(), name.span())
                        : null;
        Variable old =
                context.scopes.findHere(name.text()) instanceof Symbol.Value value
                        ? value.variable()
                        : builtin;
        if (old == null) {
            return false;
        }
        boolean sizes =
                TypeFacts.isUnsized(old.type)
                        && type instanceof ArrayType array
                        && array.element().equals(old.type.element(0));
        if (sizes && type.length() > 0 && type.length() <= old.highestIndex) {
            context.error(
                    name.span(), name.describe() + " has already been indexed beyond this size");
        } else if (sizes) {
            old.type = type;
            checkSize(old);
        }
        if (builtin != null) {
            redeclareBuiltin(builtin, qualifiers, sizes || type.equals(builtin.type), name);
        }
        return sizes || builtin != null;
    }

    private void redeclareBuiltin(
            Variable builtin, Qualifiers qualifiers, boolean sameType, Token name) {
        if (!context.require(Feature.REDECLARED_BUILTINS, name.span())) {
            return;
        }
        if (!sameType
                || (builtin.builtin == null)
                || builtin.space != interfaces.space(qualifiers)) {
            context.error(name.span(), name.describe() + " cannot be redeclared like this");
            return;
        }
        Site site =
                switch (builtin.builtin) {
                    case FRAG_COORD -> Site.FRAG_COORD;
                    case FRAG_DEPTH -> Site.FRAG_DEPTH;
                    default -> Site.IO_MEMBER;
                };
        qualifications.permit(
                qualifiers,
                site,
                name.describe(),
                Set.of(Qualifier.INVARIANT, Qualifier.PRECISE),
                Qualifier.Group.STORAGE);
        builtin.qualifiers = builtin.qualifiers.with(qualifiers);
        context.unit.originUpperLeft |= qualifiers.has("origin_upper_left");
    }

    private void checkLocal(Variable variable) {
        qualifications.permit(
                variable.qualifiers,
                Site.NONE,
                "a local variable",
                Set.of(Qualifier.CONST, Qualifier.PRECISE, Qualifier.NONUNIFORM));
    }

    /** Holds a variable to Skia's limit on all globals, or on all of one function's variables. */
    void countSlots(Variable variable) {
        boolean global = context.function == null;
        int slots = context.facts.of(variable.type).slots();
        long before = global ? context.globalSlots : context.localSlots;
        context.globalSlots += global ? slots : 0;
        context.localSlots += global ? 0 : slots;
        if (context.dialect.isSksl()
                && before < Limits.SKSL_SLOTS
                && before + slots >= Limits.SKSL_SLOTS) {
            context.error(
                    variable.span,
                    (global ? "the globals" : "the locals of a function")
                            + " must hold fewer than "
                            + Limits.SKSL_SLOTS
                            + " scalars");
        }
    }

    void checkSize(Variable variable) {
        if (context.facts.of(variable.type).slots() > Limits.VALUE_SIZE) {
            types.reject(
                    variable,
                    "'"
                            + variable.name
                            + "' is too large: a variable can hold at most "
                            + Limits.VALUE_SIZE
                            + " scalars");
        }
    }

    private void withoutInitializer(Variable variable) {
        if (variable.qualifiers.has(Qualifier.CONST)) {
            types.reject(variable, "the constant '" + variable.name + "' needs a value");
        } else if (context.facts.has(variable.type, Trait.UNSIZED)) {
            if (context.dialect.has(Feature.SIZE_FROM_USE)
                    && !context.facts.has(variable.type.element(0), Trait.UNSIZED)) {
                context.unsized.add(variable);
            } else {
                types.reject(variable, "the array '" + variable.name + "' needs a size");
            }
        }
    }

    private Expr initialValue(Variable variable, Initializer initializer) {
        Span span = initializer.span();
        boolean permitted =
                !context.facts.has(variable.type, Trait.ARRAY)
                        || context.require(Feature.ARRAY_VALUES, span);
        Expr value =
                permitted && permitsInitializer(variable, initializer)
                        ? new Constructors(context).initialize(variable.type, initializer)
                        : new Expr.Poison(span);
        boolean constant = variable.qualifiers.has(Qualifier.CONST);
        if (!value.isPoison() || constant || context.facts.has(variable.type, Trait.UNSIZED)) {
            variable.type = value.type;
        }
        if (value instanceof Expr.Literal literal) {
            variable.value = constant ? specialized(variable, literal.value) : null;
            variable.preset = variable.space == Space.UNIFORM ? literal.value : null;
        } else if (!value.isPoison()) {
            permitRunTimeValue(variable, span);
        }
        return value;
    }

    private boolean permitsInitializer(Variable variable, Initializer initializer) {
        Space space = variable.space;
        boolean empty = initializer.value() == null && initializer.items().isEmpty();
        if (space == null || space == Space.PRIVATE || (space == Space.SHARED && empty)) {
            return true;
        }
        if (space == Space.UNIFORM && !context.facts.has(variable.type, Trait.OPAQUE)) {
            return context.require(Feature.UNIFORM_INITIALIZERS, initializer.span());
        }
        context.error(initializer.span(), "'" + variable.name + "' cannot have an initial value");
        return false;
    }

    private void permitRunTimeValue(Variable variable, Span span) {
        boolean constant = variable.qualifiers.has(Qualifier.CONST);
        boolean local = variable.space == null;
        if (local
                ? constant && !context.dialect.has(Feature.RUN_TIME_CONSTS)
                : constant || variable.space == Space.UNIFORM) {
            context.error(
                    span, "the value of '" + variable.name + "' must be a constant expression");
        } else if (!local) {
            context.require(Feature.RUN_TIME_GLOBALS, span);
        }
    }

    private Constant specialized(Variable variable, Constant preset) {
        int id = variable.qualifiers.value("constant_id");
        if (id < 0) {
            return preset;
        }
        if (!(variable.type instanceof ScalarType type)) {
            context.error(variable.span, "a specialization constant must be a scalar");
            return preset;
        }
        Number given = context.specializations.get(id);
        return given == null ? preset : Constant.from(type, given);
    }
}
