package inga.lang.check;

import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.lang.tree.Callee;
import inga.lang.tree.Construction;
import inga.lang.tree.Emitter;
import inga.lang.tree.Expr;
import inga.lang.tree.Operation;
import inga.lower.ConstantFolder;
import inga.source.Span;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Evaluates operations on constants, by the same IR ops that would be generated for them. */
final class Folding extends Emitter {
    private boolean pure = true;

    private Folding() {}

    /** A literal if all the operands are, and otherwise a node for the operation. */
    static Expr apply(
            Operation operation, Type type, List<Expr> operands, boolean untyped, Span span) {
        Constant value = fold(operation, type, operands);
        if (value == null) {
            return new Expr.Apply(operation, type, operands, untyped, span);
        }
        return new Expr.Literal(value, untyped ? value.signed() : 0, untyped, span);
    }

    /** The result; null unless the operands are literals and the operation depends on no more. */
    static @Nullable Constant fold(Operation operation, Type type, List<Expr> operands) {
        Value[] args = new Value[operands.size()];
        for (int i = 0; i < args.length; i++) {
            if (!(operands.get(i) instanceof Expr.Literal literal)) {
                return null;
            }
            args[i] = literal.value;
        }
        return fold(operation, type, args);
    }

    static @Nullable Constant fold(Operation operation, Type type, Value... args) {
        Folding folding = new Folding();
        Value result = operation.build(folding, type, args);
        return folding.pure ? (Constant) result : null;
    }

    static Constant convert(Constant value, Type type) {
        return (Constant) new Folding().convert((Value) value, type);
    }

    static Constant swizzle(Constant value, int[] components) {
        return (Constant) new Folding().swizzle((Value) value, components);
    }

    @Override
    public Value emit(Op op, Type type, int imm, @Nullable Object attribute, Value... args) {
        if (!op.isPure()) {
            pure = false;
            return Constant.zero(type);
        }
        List<Constant> constants = new ArrayList<>(args.length);
        for (Value arg : args) {
            constants.add((Constant) arg);
        }
        return ConstantFolder.evaluate(op, type, imm, constants);
    }

    /** The scalars of a primitive constant, column by column. */
    static List<Constant> scalars(Constant value) {
        if (value.type() instanceof ScalarType) {
            return List.of(value);
        }
        List<Constant> scalars = new ArrayList<>();
        for (int i = 0; i < value.type().length(); i++) {
            scalars.addAll(scalars(value.element(i)));
        }
        return scalars;
    }

    /**
     * A direct part of an expression if it is a constant, as it can be in a constructor whose other
     * arguments are not. Skia takes such a part for a constant.
     */
    static @Nullable Constant knownPart(Expr composite, int index) {
        if (composite instanceof Expr.Literal literal) {
            return literal.value.element(index);
        }
        Constant part =
                composite instanceof Expr.Apply apply ? constantArgument(apply, index) : null;
        return part == null || hasEffects(composite) ? null : part;
    }

    private static @Nullable Constant constantArgument(Expr.Apply apply, int index) {
        if (apply.operation == Construction.AGGREGATE) {
            return apply.operands.get(index) instanceof Expr.Literal part ? part.value : null;
        }
        if (apply.operation != Construction.PRIMITIVE || !(apply.type instanceof VectorType)) {
            return null;
        }
        int skipped = 0;
        for (Expr operand : apply.operands) {
            if (index < skipped + operand.type.scalarCount()) {
                return operand instanceof Expr.Literal part
                        ? scalars(part.value).get(index - skipped)
                        : null;
            }
            skipped += operand.type.scalarCount();
        }
        return null;
    }

    /** Whether evaluating an expression may change anything. */
    static boolean hasEffects(Expr expression) {
        if (expression instanceof Expr.Assign) {
            return true;
        }
        if (expression instanceof Expr.Call call) {
            boolean writes = !(call.callee instanceof Callee.Intrinsic);
            for (Callee.Parameter parameter : call.callee.parameters()) {
                writes |= parameter.mode() != Callee.Mode.IN;
            }
            if (writes) {
                return true;
            }
        }
        for (Expr operand : expression.operands) {
            if (hasEffects(operand)) {
                return true;
            }
        }
        return false;
    }
}
