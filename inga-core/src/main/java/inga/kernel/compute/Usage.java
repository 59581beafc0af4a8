package inga.kernel.compute;

import inga.ir.Block;
import inga.ir.Builtin;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;

import java.util.LinkedHashSet;
import java.util.Set;

/** What an invocation needs of its workgroup, which decides how it may be laid out in lanes. */
final class Usage {
    final Set<Memory> shared = new LinkedHashSet<>();
    boolean barriers;
    boolean subgroups;
    boolean loops;
    boolean readsGroupX;

    /** Whether a loop may wait for another workgroup, which then cannot run in lockstep with it. */
    boolean maySpin;

    private final int[] uses;

    Usage(Function invocation) {
        uses = invocation.useCounts();
        visit(invocation.body(), false);
    }

    /** Whether invocations of different workgroups may share the lanes. */
    boolean mixesGroups() {
        return !barriers && !subgroups && !maySpin && shared.isEmpty();
    }

    private void visit(Block block, boolean inLoop) {
        for (Inst inst : block.insts()) {
            if (inst instanceof Construct construct) {
                loops |= inst.op() == Op.LOOP;
                for (Block inner : construct.blocks()) {
                    visit(inner, inLoop || inst.op() == Op.LOOP);
                }
            } else {
                visit(inst, inLoop);
            }
        }
    }

    private void visit(Inst inst, boolean inLoop) {
        switch (inst.op()) {
            case BARRIER -> barriers = true;
            case BALLOT, SHUFFLE, QUAD_SWIZZLE -> subgroups = true;
            case ATOMIC -> maySpin |= inLoop && uses[inst.id()] > 0;
            case FENCE -> maySpin |= inLoop;
            case MEMORY -> {
                if (inst.memory().kind() == Memory.Kind.SHARED) {
                    shared.add(inst.memory());
                }
            }
            case INPUT -> {
                Builtin builtin = inst.attribute(Builtin.class);
                readsGroupX |= builtin == Builtin.WORKGROUP_ID && inst.imm() == 0;
                subgroups |=
                        builtin == Builtin.SUBGROUP_ID || builtin == Builtin.SUBGROUP_INVOCATION_ID;
            }
            default -> {}
        }
    }
}
