package inga.lower;

import inga.ir.Constant;
import inga.ir.Op;
import inga.types.Type;

import java.util.List;

/** Evaluates any pure op of the high IR on constants, by lowering it. */
public final class ConstantFolder {
    private ConstantFolder() {}

    public static Constant evaluate(Op op, Type type, List<Constant> args) {
        return evaluate(op, type, 0, args);
    }

    public static Constant evaluate(Op op, Type type, int imm, List<Constant> args) {
        throw new UnsupportedOperationException();
    }
}
