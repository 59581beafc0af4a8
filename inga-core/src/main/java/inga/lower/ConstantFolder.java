package inga.lower;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Op;
import inga.types.SpecialType;
import inga.types.Type;

import java.util.ArrayList;
import java.util.List;

/** Evaluates any pure op of the high IR on constants, by lowering it through a folding builder. */
public final class ConstantFolder {
    private ConstantFolder() {}

    public static Constant evaluate(Op op, Type type, List<Constant> args) {
        return evaluate(op, type, 0, args);
    }

    public static Constant evaluate(Op op, Type type, int imm, List<Constant> args) {
        // Lowering would put a large composite in memory.
        if (op == Op.CONSTRUCT) {
            return Constant.composite(type, args);
        }
        if (op == Op.INSERT) {
            List<Constant> parts = new ArrayList<>();
            for (int i = 0; i < type.length(); i++) {
                parts.add(i == imm ? args.get(1) : args.getFirst().element(i));
            }
            return Constant.composite(type, parts);
        }
        Builder b = new Builder(new Function("constant", SpecialType.VOID, List.of()));
        Composites composites = new Composites(b, new Storage(b));
        Data[] operands = new Data[args.size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = new Data.Known(args.get(i));
        }
        return composites.constant(new Operations(b, composites).lower(op, type, imm, operands));
    }
}
