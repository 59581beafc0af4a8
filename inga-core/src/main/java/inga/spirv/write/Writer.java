package inga.spirv.write;

import static inga.spirv.Opcode.OpEntryPoint;
import static inga.spirv.Opcode.OpExecutionMode;

import inga.ir.Builtin;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.opt.Inline;
import inga.opt.RemoveDead;
import inga.source.Refusal;
import inga.spirv.ExecutionMode;
import inga.spirv.ExecutionModel;
import inga.types.OpaqueType;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a program as one module, whose entry point is {@code main}. */
public final class Writer {
    /**
     * How to write.
     *
     * @param minor the minor version of SPIR-V
     * @param lines whether instructions carry their source lines
     */
    public record Settings(int minor, boolean optimizes, boolean lines) {}

    final Program program;
    final Settings settings;
    final Output out;
    final Types types;
    final Interface face;
    final Globals globals;
    final Map<Function, Integer> functions = new HashMap<>();

    private Writer(Program program, Settings settings) {
        this.program = program;
        this.settings = settings;
        out = new Output(settings.minor());
        types = new Types(out);
        face = new Interface(program);
        globals = new Globals(out, types, model() == ExecutionModel.Fragment);
    }

    /**
     * Gives the words of the module.
     *
     * @throws Refusal if the program has something that cannot be written for Vulkan
     */
    public static int[] write(Program program, Settings settings) {
        return new Writer(program, settings).run();
    }

    static Refusal unsupported(String what) {
        return new Refusal(null, what + " cannot be written as SPIR-V for Vulkan");
    }

    int model() {
        return switch (program.stage()) {
            case VERTEX -> ExecutionModel.Vertex;
            case COMPUTE -> ExecutionModel.GLCompute;
            case FRAGMENT, SHADER, COLOR_FILTER, BLENDER -> ExecutionModel.Fragment;
        };
    }

    private int[] run() {
        globals.declare(program, face);
        // The algebraic rules are left out: they count on results that SPIR-V leaves undefined,
        // such as that of a shift by the whole width.
        Function entry = program.entry();
        if (settings.optimizes() || passesPlaces()) {
            entry = Inline.run(entry, Simplifier.NONE);
        } else {
            for (Function function : program.functions()) {
                if (function != entry) {
                    functions.put(function, Flow.write(this, function, false));
                }
            }
        }
        if (settings.optimizes()) {
            entry = RemoveDead.run(entry, Simplifier.NONE);
        }
        entryPoint(Flow.write(this, entry, true));
        return out.finish();
    }

    /** Whether a call passes a handle, or a pointer to anything but a whole local variable. */
    private boolean passesPlaces() {
        for (Function function : program.functions()) {
            for (Inst inst : function.instructions()) {
                for (int i = 0; inst.op() == Op.CALL && i < inst.argCount(); i++) {
                    Value arg = inst.arg(i);
                    if (Interface.element(arg.type()) instanceof OpaqueType
                            || arg.is(Op.ACCESS)
                            || arg.is(Op.GLOBAL)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private void entryPoint(int main) {
        int[] head = Section.text("main", model(), main);
        out.entry.add(OpEntryPoint, Section.join(head, globals.listed.toArray()));
        if (model() == ExecutionModel.GLCompute) {
            List<Integer> size = program.workgroupSize();
            out.entry.add(
                    OpExecutionMode,
                    main,
                    ExecutionMode.LocalSize,
                    size.get(0),
                    size.get(1),
                    size.get(2));
        } else if (model() == ExecutionModel.Fragment) {
            out.entry.add(OpExecutionMode, main, ExecutionMode.OriginUpperLeft);
            if (program.earlyFragmentTests()) {
                out.entry.add(OpExecutionMode, main, ExecutionMode.EarlyFragmentTests);
            }
            for (Global global : program.globals()) {
                if (global.builtin == Builtin.FRAG_DEPTH) {
                    out.entry.add(OpExecutionMode, main, ExecutionMode.DepthReplacing);
                    break;
                }
            }
        }
    }
}
