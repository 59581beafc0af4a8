package inga.spirv.read;

import inga.ir.Program;
import inga.spirv.ExecutionMode;
import inga.spirv.ExecutionModel;
import inga.spirv.Grammar;
import inga.spirv.Instruction;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The entry point that is read, with its execution modes. */
final class EntryPoint {
    /** The most invocations in a workgroup. */
    private static final int MAX_INVOCATIONS = 1024;

    final Instruction in;
    final Program.Stage stage;
    private final Map<Integer, Instruction> modes = new HashMap<>();
    private final Set<Integer> interfaceIds = new HashSet<>();

    private EntryPoint(Index index, Instruction in, Program.Stage stage) {
        this.in = in;
        this.stage = stage;
        for (int at = in.afterString(2); at < in.count(); at++) {
            interfaceIds.add(in.word(at));
        }
        for (Instruction mode : index.modes) {
            if (mode.word(0) == function()) {
                check(mode);
                modes.put(mode.word(1), mode);
            }
        }
    }

    static EntryPoint choose(Index index, SpirvReader.Options options) {
        List<Instruction> fitting = new ArrayList<>();
        List<Instruction> named = new ArrayList<>();
        for (Instruction each : index.entryPoints) {
            if (options.stage() == null || options.stage() == stageOf(each)) {
                fitting.add(each);
                if (each.string(2).equals(Objects.requireNonNullElse(options.entry(), "main"))) {
                    named.add(each);
                }
            }
        }
        List<Instruction> found = options.entry() == null && named.isEmpty() ? fitting : named;
        if (found.size() != 1) {
            throw index.binary.fault(-1, undecided(index, options, found.isEmpty()));
        }
        Instruction chosen = found.getFirst();
        Program.Stage stage = stageOf(chosen);
        if (stage == null) {
            throw Index.unsupported(chosen, "ExecutionModel", chosen.word(0));
        }
        return new EntryPoint(index, chosen, stage);
    }

    int function() {
        return in.word(1);
    }

    boolean lists(int variable) {
        return interfaceIds.contains(variable);
    }

    boolean hasEarlyFragmentTests() {
        return modes.containsKey(ExecutionMode.EarlyFragmentTests);
    }

    boolean hasOriginUpperLeft() {
        return modes.containsKey(ExecutionMode.OriginUpperLeft);
    }

    boolean isExact() {
        return modes.containsKey(ExecutionMode.SignedZeroInfNanPreserve)
                || modes.containsKey(ExecutionMode.FPFastMathDefault);
    }

    /** Refuses an instruction that only another stage has. */
    void require(Program.Stage needed, Instruction user) {
        if (stage != needed) {
            throw user.fault("this is only for " + lower(needed) + " shaders");
        }
    }

    List<Integer> workgroupSize(Constants constants) {
        if (stage != Program.Stage.COMPUTE) {
            return List.of(1, 1, 1);
        }
        List<Integer> size = new ArrayList<>();
        long invocations = 1;
        for (int axis = 0; axis < 3; axis++) {
            size.add(Math.clamp(extent(axis, constants), 0, MAX_INVOCATIONS + 1));
            invocations *= size.getLast();
        }
        if (invocations < 1 || invocations > MAX_INVOCATIONS) {
            throw in.fault("a workgroup must have from 1 to " + MAX_INVOCATIONS + " invocations");
        }
        return List.copyOf(size);
    }

    private long extent(int axis, Constants constants) {
        if (constants.workgroupSize != null) {
            return constants.workgroupSize.element(axis).bits();
        }
        Instruction byId = modes.get(ExecutionMode.LocalSizeId);
        if (byId != null) {
            return constants.integer(byId.word(2 + axis), byId);
        }
        Instruction literal = modes.get(ExecutionMode.LocalSize);
        if (literal == null) {
            throw in.fault("a compute shader needs a workgroup size");
        }
        return literal.word(2 + axis);
    }

    private static void check(Instruction mode) {
        switch (mode.word(1)) {
            case ExecutionMode.LocalSize,
                    ExecutionMode.LocalSizeId,
                    ExecutionMode.OriginUpperLeft,
                    ExecutionMode.OriginLowerLeft,
                    ExecutionMode.EarlyFragmentTests,
                    ExecutionMode.DepthReplacing,
                    ExecutionMode.DepthGreater,
                    ExecutionMode.DepthLess,
                    ExecutionMode.DepthUnchanged,
                    ExecutionMode.DenormPreserve,
                    ExecutionMode.SignedZeroInfNanPreserve,
                    ExecutionMode.RoundingModeRTE,
                    ExecutionMode.FPFastMathDefault,
                    ExecutionMode.SubgroupUniformControlFlowKHR,
                    ExecutionMode.MaximallyReconvergesKHR -> {}
            default -> throw Index.unsupported(mode, "ExecutionMode", mode.word(1));
        }
    }

    private static String undecided(Index index, SpirvReader.Options options, boolean none) {
        List<String> all = new ArrayList<>();
        for (Instruction each : index.entryPoints) {
            Program.Stage stage = stageOf(each);
            String model =
                    stage == null ? Grammar.of("ExecutionModel").name(each.word(0)) : lower(stage);
            all.add("'" + each.string(2) + "' (" + model + ")");
        }
        String listing = all.isEmpty() ? "" : "; it has " + String.join(", ", all);
        if (!none) {
            return "choose an entry point of the module by its name or stage" + listing;
        }
        return "the module has no "
                + (options.stage() == null ? "" : lower(options.stage()) + " ")
                + "entry point"
                + (options.entry() == null ? "" : " '" + options.entry() + "'")
                + listing;
    }

    private static Program.@Nullable Stage stageOf(Instruction entryPoint) {
        return switch (entryPoint.word(0)) {
            case ExecutionModel.Vertex -> Program.Stage.VERTEX;
            case ExecutionModel.Fragment -> Program.Stage.FRAGMENT;
            case ExecutionModel.GLCompute -> Program.Stage.COMPUTE;
            default -> null;
        };
    }

    private static String lower(Program.Stage stage) {
        return stage.name().toLowerCase(Locale.ROOT);
    }
}
