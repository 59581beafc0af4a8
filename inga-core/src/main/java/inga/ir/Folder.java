package inga.ir;

import inga.types.ScalarType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Finds the instructions whose result is plain from their operands. */
final class Folder {
    private Folder() {}

    /** An existing value or a constant that equals the instruction's result, or null. */
    static @Nullable Value fold(Op op, Type type, int imm, Value[] args) {
        switch (op) {
            case SELECT -> {
                if (args[0] instanceof Constant condition && condition.isSplat()) {
                    return args[condition.bits() != 0 ? 1 : 2];
                }
            }
            case BITCAST, CONVERT -> {
                if (args[0].type() == type) {
                    return args[0];
                }
            }
            case EXTRACT -> {
                return extract(args[0], imm);
            }
            case SPLAT -> {
                return args[0] instanceof Constant part ? Constant.of(type, part.bits()) : null;
            }
            case CONSTRUCT -> {
                return allConstant(args) ? Constant.composite(type, constants(args)) : null;
            }
            case LOAD -> {
                return load(type, args);
            }
            default -> {}
        }
        return op.isEvaluable() && allConstant(args) ? evaluate(op, type, args) : null;
    }

    private static @Nullable Value extract(Value composite, int index) {
        if (composite instanceof Constant constant) {
            return constant.element(index);
        }
        return composite.is(Op.CONSTRUCT) ? ((Inst) composite).arg(index) : null;
    }

    private static @Nullable Value load(Type type, Value[] args) {
        if (args[2] instanceof Constant guard && guard.isZero()) {
            return Constant.zero(type);
        }
        if (args[0].is(Op.MEMORY)
                && args[1] instanceof Constant index
                && args[2] instanceof Constant
                && type instanceof ScalarType scalar
                && scalar.bits() <= 32) {
            Memory memory = ((Inst) args[0]).memory();
            if (memory.kind() == Memory.Kind.TABLE && index.bits() < memory.words()) {
                return Constant.of(type, memory.word((int) index.bits()));
            }
        }
        return null;
    }

    private static Constant evaluate(Op op, Type type, Value[] args) {
        boolean splats = true;
        for (Value arg : args) {
            splats &= ((Constant) arg).isSplat();
        }
        if (splats) {
            ScalarType from = args[0].type().scalar();
            return Constant.of(
                    type,
                    Semantics.eval(
                            op, type.scalar(), from, bits(args, 0), bits(args, 1), bits(args, 2)));
        }
        List<Constant> elements = new ArrayList<>();
        for (int i = 0; i < type.length(); i++) {
            Value[] parts = new Value[args.length];
            for (int k = 0; k < args.length; k++) {
                parts[k] = ((Constant) args[k]).element(i);
            }
            elements.add(evaluate(op, type.element(i), parts));
        }
        return Constant.composite(type, elements);
    }

    private static long bits(Value[] args, int index) {
        return index < args.length ? ((Constant) args[index]).bits() : 0;
    }

    private static boolean allConstant(Value[] args) {
        for (Value arg : args) {
            if (!(arg instanceof Constant)) {
                return false;
            }
        }
        return true;
    }

    private static List<Constant> constants(Value[] args) {
        List<Constant> constants = new ArrayList<>(args.length);
        for (Value arg : args) {
            constants.add((Constant) arg);
        }
        return constants;
    }
}
