package inga.kernel.compute;

import inga.ir.Block;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;
import inga.opt.Uniformity;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Finds the control flow that a workgroup goes through as a whole: the constructs that hold a
 * barrier, and those that all invocations leave such a construct from at once. Barriers and these
 * <em>outer</em> constructs cut their blocks into regions, each of which becomes a loop over the
 * chunks.
 */
final class Skeleton {
    /** The region of an outer construct's parameters and results. */
    static final int NO_REGION = -1;

    private final List<Inst> insts;
    private final Uniformity uniformity;

    // By id.
    private final int[] position;
    private final int[] last;
    private final int[] region;
    private final boolean[] outer;
    private final boolean[] leaks;
    private final boolean[] late;
    private final boolean[] early;

    /**
     * Chunks run one after the other, so a load can give each another value unless it is done once
     * for all, ahead of its region. Guards and indices would then no longer belong together.
     */
    private final class Sources implements Predicate<Inst> {
        @Override
        public boolean test(Inst inst) {
            return switch (inst.op()) {
                case BALLOT, SHUFFLE, QUAD_SWIZZLE, LOCAL -> true;
                case LOAD -> !inst.isPure() && !early[inst.id()];
                default -> Inputs.varies(inst);
            };
        }
    }

    Skeleton(Function invocation) {
        insts = invocation.instructions();
        int count = invocation.valueCount();
        position = new int[count];
        last = new int[count];
        region = new int[count];
        outer = new boolean[count];
        leaks = new boolean[count];
        late = new boolean[count];
        early = new boolean[count];
        for (int i = insts.size() - 1; i >= 0; i--) {
            number(insts.get(i), i);
        }
        findEarly(invocation.body());
        uniformity = Uniformity.of(invocation, new Sources());
        for (Inst inst : insts) {
            if (isOuter(inst)) {
                followExits((Construct) inst);
            }
        }
        cut(invocation.body());
    }

    /** All instructions in program order, which {@link #position} indexes. */
    List<Inst> insts() {
        return insts;
    }

    int position(Inst inst) {
        return position[inst.id()];
    }

    /** The position of the last instruction in a construct, or of any other instruction itself. */
    int last(Inst inst) {
        return last[inst.id()];
    }

    /** An instruction and all that it holds. */
    List<Inst> extent(Inst inst) {
        return insts.subList(position(inst), last(inst) + 1);
    }

    /** The position at which the region of a definition starts. */
    int region(Definition definition) {
        return region[definition.id()];
    }

    boolean isOuter(Inst inst) {
        return outer[inst.id()];
    }

    /** Whether the instructions of a block are cut into regions. */
    boolean isOuter(Block block) {
        return block.owner() == null || isOuter(block.owner());
    }

    /** Whether an instruction of an outer block is the last of its region. */
    boolean endsRegion(Inst inst) {
        return isOuter(inst) || inst.op() == Op.BARRIER || inst.op().isTerminator();
    }

    boolean isVarying(Value value) {
        return uniformity.isVarying(value);
    }

    /** Whether some invocations may wait at the end of a construct while others are in it. */
    boolean isDivergent(Construct construct) {
        return uniformity.isDivergent(construct);
    }

    /** Whether invocations may go from inside a construct to wait at the end of one around it. */
    boolean leaks(Inst construct) {
        return leaks[construct.id()];
    }

    /** Whether an instruction of an outer block can run once for all, ahead of its region. */
    boolean isAhead(Inst inst) {
        return isUniformValue(inst) && !late[inst.id()];
    }

    /** Whether an instruction of an outer block does nothing but give a value that all share. */
    boolean isUniformValue(Inst inst) {
        return !inst.op().hasEffect() && !isVarying(inst);
    }

    /** Visited backwards, so that a construct comes after what it holds. */
    private void number(Inst inst, int at) {
        position[inst.id()] = at;
        last[inst.id()] =
                inst instanceof Construct construct
                        ? position(construct.blocks().getLast().terminator())
                        : at;
        Construct owner = inst.block().owner();
        if (owner != null && (inst.op() == Op.BARRIER || isOuter(inst))) {
            outer[owner.id()] = true;
        }
    }

    /** Finds the loads that wait for nothing since the last barrier: no write and no construct. */
    private void findEarly(Block block) {
        int start = 0;
        int written = 0;
        for (Inst inst : block.insts()) {
            if (inst.op() == Op.BARRIER || isOuter(inst)) {
                start = last(inst) + 1;
                written = 0;
                for (Block inner : blocks(inst)) {
                    findEarly(inner);
                }
                continue;
            }
            late[inst.id()] = waitsForConstruct(inst, start);
            early[inst.id()] =
                    inst.op() == Op.LOAD && !late[inst.id()] && (written & kindBit(inst)) == 0;
            for (Inst part : extent(inst)) {
                written |= writtenKinds(part);
            }
        }
    }

    private boolean waitsForConstruct(Inst inst, int start) {
        for (Value arg : inst.args()) {
            Inst maker = maker(arg);
            if (maker != null
                    && maker.block() == inst.block()
                    && position(maker) >= start
                    && (maker != arg || late[maker.id()])) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Inst maker(Value value) {
        return value instanceof Param param
                ? param.owner()
                : value instanceof Inst inst ? inst : null;
    }

    /** A bit for each kind of memory whose loads cannot move up past an instruction. */
    private static int writtenKinds(Inst inst) {
        return switch (inst.op()) {
            case STORE, ATOMIC -> kindBit(inst);
            case FENCE -> 1 << Memory.Kind.BUFFER.ordinal();
            case LOOP -> -1; // It may wait for another invocation's write.
            default -> 0;
        };
    }

    private static int kindBit(Inst access) {
        return 1 << access.memory().kind().ordinal();
    }

    /** Marks the constructs that exits pass on their way to an outer one. */
    private void followExits(Construct target) {
        boolean[] marks = isDivergent(target) ? leaks : outer;
        for (Inst exit : target.exits()) {
            for (Construct around = owner(exit); around != target; around = owner(around)) {
                marks[around.id()] = true;
            }
        }
    }

    private static Construct owner(Inst inst) {
        return Objects.requireNonNull(inst.block().owner());
    }

    private void cut(Block block) {
        int start = position(block.insts().getFirst());
        for (Inst inst : block.insts()) {
            if (isOuter(inst)) {
                place(inst, start, NO_REGION);
                for (Block inner : blocks(inst)) {
                    cut(inner);
                }
            } else {
                late[inst.id()] = waitsForConstruct(inst, start);
                for (Inst part : extent(inst)) {
                    place(part, start, start);
                }
            }
            start = endsRegion(inst) ? last(inst) + 1 : start;
        }
    }

    private void place(Inst inst, int own, int ofParams) {
        region[inst.id()] = own;
        if (inst instanceof Construct construct) {
            for (Param param : construct.params()) {
                region[param.id()] = ofParams;
            }
            for (Param result : construct.results()) {
                region[result.id()] = ofParams;
            }
        }
    }

    private static List<Block> blocks(Inst inst) {
        return inst instanceof Construct construct ? construct.blocks() : List.of();
    }
}
