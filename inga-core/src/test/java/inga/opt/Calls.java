package inga.opt;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Simplifier;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.lower.Expand;
import inga.machine.CpuTarget;
import inga.runtime.Engine;
import inga.runtime.Executable;
import inga.types.ScalarType;
import inga.types.SpecialType;

import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Calls a function of 32-bit values by way of a kernel, in which its arguments vary by lane. */
final class Calls {
    private static final int LANES = Subgroup.SIZE;

    private Calls() {}

    static Map<Engine, Constant> onEveryEngine(Function function, List<Constant> arguments) {
        Function kernel = Expand.run(Inline.run(wrap(function), Simplifier.NONE), Simplifier.NONE);
        Map<Engine, Constant> results = new EnumMap<>(Engine.class);
        for (Engine engine : Engine.available()) {
            MemorySegment data = MemorySegment.ofArray(new int[LANES * (1 + arguments.size())]);
            for (int i = 0; i < LANES * arguments.size(); i++) {
                data.setAtIndex(JAVA_INT, LANES + i, (int) arguments.get(i / LANES).bits());
            }
            try (Executable code = engine.load(kernel, LANES, Set.of(CpuTarget.Option.CHECK))) {
                code.run(new int[0], data);
            }
            results.put(
                    engine,
                    Constant.of(function.returnType(), data.getAtIndex(JAVA_INT, LANES - 1)));
        }
        return results;
    }

    /** The result is in the first row of a buffer, and the arguments are in the others. */
    private static Function wrap(Function function) {
        Builder b = new Builder(new Function("kernel", SpecialType.VOID, List.of()));
        Value data = b.memory(Memory.buffer("data", 0, false));
        Value lane = b.op(Op.LANE_INDEX, ScalarType.I32);
        Value[] args = new Value[function.params().size()];
        for (int i = 0; i < args.length; i++) {
            Value index = b.op(Op.IADD, lane, Constant.i32(LANES * (i + 1)));
            args[i] = b.load(function.params().get(i).type(), data, index, Constant.TRUE);
        }
        Value result = b.emit(Op.CALL, function.returnType(), 0, function, args);
        if (result.type() == ScalarType.BOOL) {
            result = b.op(Op.SELECT, result, Constant.i32(1), Constant.i32(0));
        }
        b.store(data, lane, Constant.TRUE, result);
        return b.finish();
    }
}
