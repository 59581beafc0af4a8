package inga.spirv.read;

import inga.ir.Construct;
import inga.spirv.Instruction;
import inga.spirv.Opcode;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The basic blocks of a function. */
final class Graph {
    /** A basic block, and how far the reading of it has come. */
    static final class Node {
        final Instruction label;

        /** Without the variables, the merge instruction and the last instruction. */
        final List<Instruction> body;

        final @Nullable Instruction merge;
        final Instruction last;

        /** What a branch to this block leaves, while the constructs that lead up to it are open. */
        @Nullable Construct exit;

        boolean visited;

        private Node(
                Instruction label,
                List<Instruction> body,
                @Nullable Instruction merge,
                Instruction last) {
            this.label = label;
            this.body = body;
            this.merge = merge;
            this.last = last;
        }

        boolean isLoopHeader() {
            return merge != null && merge.opcode() == Opcode.OpLoopMerge;
        }
    }

    final List<Instruction> variables = new ArrayList<>();
    final List<Instruction> phis = new ArrayList<>();
    final Node entry;

    private final Index index;
    private final Map<Integer, Node> nodes = new LinkedHashMap<>();

    Graph(Index index, List<Instruction> function) {
        this.index = index;
        Instruction label = null;
        Instruction merge = null;
        List<Instruction> body = new ArrayList<>();
        for (Instruction in : function.subList(1, function.size())) {
            if (label == null) {
                label = betweenBlocks(in);
                continue;
            }
            switch (in.opcode()) {
                case Opcode.OpLabel -> throw in.fault("the block before this one has no end");
                case Opcode.OpVariable -> variables.add(in);
                case Opcode.OpSelectionMerge, Opcode.OpLoopMerge -> merge = in;
                case Opcode.OpBranch,
                        Opcode.OpBranchConditional,
                        Opcode.OpSwitch,
                        Opcode.OpReturn,
                        Opcode.OpReturnValue,
                        Opcode.OpKill,
                        Opcode.OpTerminateInvocation,
                        Opcode.OpUnreachable -> {
                    nodes.put(label.word(0), new Node(label, body, merge, in));
                    label = null;
                    merge = null;
                    body = new ArrayList<>();
                }
                case Opcode.OpPhi -> {
                    phis.add(in);
                    body.add(in);
                }
                default -> body.add(in);
            }
        }
        if (label != null || nodes.isEmpty()) {
            throw function.getFirst().fault("the function's body is missing or has no end");
        }
        entry = nodes.values().iterator().next();
    }

    /** The block that an operand names. */
    Node target(Instruction user, int operand) {
        Node node = nodes.get(user.word(operand));
        if (node == null) {
            throw user.fault(
                    index.describe(user.word(operand)) + " is not a block of this function");
        }
        return node;
    }

    /** The instruction if it starts a block. */
    private @Nullable Instruction betweenBlocks(Instruction in) {
        if (in.opcode() == Opcode.OpLabel) {
            return in;
        }
        if (!index.isNonSemantic(in)
                && !(in.opcode() == Opcode.OpFunctionParameter && nodes.isEmpty())) {
            throw in.fault("this instruction is outside any block");
        }
        return null;
    }
}
