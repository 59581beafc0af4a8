package inga.lang.check;

import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Program.Stage;
import inga.lang.builtin.BuiltinVariables;
import inga.lang.dialect.Word;
import inga.lang.syntax.Token;
import inga.lang.tree.Expr;
import inga.lang.tree.Operation;
import inga.lang.tree.Operator;
import inga.lang.tree.Variable;
import inga.source.Span;
import inga.source.Spelling;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Finds what a name refers to. */
public final class Names {
    private final Context context;

    public Names(Context context) {
        this.context = context;
    }

    /**
     * The type that a name stands for here, even if this dialect lacks it; null for anything else.
     */
    public @Nullable Type peekType(String name) {
        Word word = context.dialect.word(name);
        Symbol symbol = word.kind() == Word.Kind.NAME ? context.scopes.find(name) : null;
        if (symbol == null) {
            return word.type();
        }
        return symbol instanceof Symbol.Struct struct ? struct.type() : null;
    }

    /** The type that a name stands for; poison, after reporting it, if it is none. */
    public Type type(Token name) {
        Type type = peekType(name.text());
        Word word = context.dialect.word(name.text());
        if (type == null && word.type() == null && !word.rule().isEmpty()) {
            context.error(name.span(), context.dialect.lacks(name.describe(), word.rule()));
            return SpecialType.POISON;
        }
        if (type == null) {
            boolean declared = context.scopes.find(name.text()) != null;
            String hint = declared ? "" : Spelling.hint(name.text(), context.scopes.names());
            context.error(name.span(), name.describe() + " is not a type" + hint);
            return SpecialType.POISON;
        }
        if (type.equals(word.type()) && !context.dialect.allows(word.rule())) {
            context.require(word.rule(), "the type " + name.describe(), name.span());
            return SpecialType.POISON;
        }
        return type;
    }

    /** A name that is used as a value. */
    public Expr value(String name, Span span) {
        Symbol symbol = context.scopes.find(name);
        if (symbol instanceof Symbol.Value value) {
            return use(value.variable(), span);
        }
        if (symbol instanceof Symbol.Member member) {
            Type type = member.block().members.get(member.index()).type;
            Expr index = new Expr.Literal(Constant.i32(member.index()), span);
            return type == SpecialType.POISON
                    ? new Expr.Poison(span)
                    : new Expr.Part(use(member.block(), span), index, type, span);
        }
        if (symbol instanceof Symbol.BlockName) {
            return context.poison(span, "'" + name + "' names a block, not an instance of it");
        }
        Variable builtin = symbol == null ? builtin(name, span) : null;
        if (builtin != null) {
            return useBuiltin(builtin, span);
        }
        if (symbol != null || context.builtins.has(name)) {
            return context.poison(span, "'" + name + "' is a function; a call needs parentheses");
        }
        return name.equals("gl_WorkGroupSize") && context.isStage(Stage.COMPUTE)
                ? workgroupSize(span)
                : context.poison(span, whyUnknown(name));
    }

    /** The built-in variable of this name, if the dialect and the stage have one. */
    @Nullable Variable builtin(String name, Span span) {
        Variable variable = context.builtinVariables.get(name);
        if (variable == null) {
            variable = BuiltinVariables.create(name, context.dialect, context.unit.stage, span);
            if (variable != null) {
                context.builtinVariables.put(name, variable);
                context.unsized.add(variable);
            }
        }
        return variable;
    }

    private static Expr use(Variable variable, Span span) {
        variable.isUsed = true;
        if (variable.type == SpecialType.POISON) {
            return new Expr.Poison(span);
        }
        return variable.value != null
                ? new Expr.Literal(variable.value, span)
                : new Expr.Name(variable, span);
    }

    private Expr useBuiltin(Variable variable, Span span) {
        if (!variable.isUsed && variable.space != null) {
            context.unit.globals.add(variable);
        }
        Expr value = use(variable, span);
        if (variable.name.endsWith("MaskARB")) {
            Expr words = new Expr.Swizzle(value, new int[] {0, 1}, span);
            Operation repack = new Operation.Single(Op.REPACK, null, 1);
            return new Expr.Apply(repack, ScalarType.U64, List.of(words), false, span);
        }
        if (variable.qualifiers.has("pixel_center_integer")) {
            Constant half = Constant.f32(0.5f);
            Constant zero = Constant.f32(0);
            Constant shift = Constant.composite(value.type, List.of(half, half, zero, zero));
            List<Expr> operands = List.of(value, new Expr.Literal(shift, span));
            return new Expr.Apply(Operator.SUBTRACT, value.type, operands, false, span);
        }
        return value;
    }

    private Expr workgroupSize(Span span) {
        List<Integer> size = context.unit.workgroupSize;
        if (size == null) {
            return context.poison(span, "'gl_WorkGroupSize' is used before the size is declared");
        }
        List<Constant> parts = new ArrayList<>();
        for (int extent : size) {
            parts.add(Constant.of(ScalarType.U32, extent));
        }
        return new Expr.Literal(Constant.composite(VectorType.of(ScalarType.U32, 3), parts), span);
    }

    private String whyUnknown(String name) {
        if (context.dialect.isSksl()
                && (name.equals("sk_FragCoord") || name.equals("gl_FragCoord"))) {
            return "a runtime effect has no '"
                    + name
                    + "'; a shader gets its position as the parameter of 'main'";
        }
        String absent = BuiltinVariables.whyAbsent(name, context.dialect);
        if (absent != null) {
            return absent;
        }
        List<String> known = new ArrayList<>(context.scopes.names());
        known.addAll(BuiltinVariables.names(context.dialect, context.unit.stage));
        String fault =
                name.startsWith("gl_")
                        ? "' is not a supported built-in variable"
                        : "' is not declared";
        return "'" + name + fault + Spelling.hint(name, known);
    }
}
