package inga.lanes;

import inga.ir.Atomic;
import inga.ir.Constant;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.SpecialType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Lowers everything but control flow, and gathers neighbouring accesses to be made together. */
final class LaneInstructions {
    /** How many instructions ahead a load looks for its neighbours. */
    private static final int LOOK_AHEAD = 48;

    private final Spreads spreads;
    private final CrossLane crossLane;
    private final Loads loads;
    private final Stores stores;
    private final SerialAccess serial;

    private final @Nullable Spread[] values;
    private final @Nullable Inst[] memories;
    private final int[] uses;

    /** Stores that wait in case the next one is to a neighbouring word. */
    private final List<Inst> pending = new ArrayList<>();

    private Spread pendingLanes;

    LaneInstructions(Function kernel, Spreads spreads, LaneShape shape) {
        this.spreads = spreads;
        crossLane = new CrossLane(spreads);
        serial = new SerialAccess(spreads);
        Quads quads = new Quads(spreads, serial);
        loads = new Loads(spreads, new Gathers(spreads, quads, shape.scatters()));
        stores = new Stores(spreads, serial, quads, shape.scatters());
        values = new Spread[kernel.valueCount()];
        memories = new Inst[kernel.valueCount()];
        uses = kernel.useCounts();
        pendingLanes = spreads.allLanes;
    }

    Spread get(Value value) {
        return value instanceof Definition definition
                ? Objects.requireNonNull(values[definition.id()])
                : spreads.constant((Constant) value);
    }

    void set(Definition definition, Spread spread) {
        values[definition.id()] = spread;
    }

    /** Lowers the instruction at a position in its block. */
    void lower(List<Inst> insts, int position, Spread active) {
        Inst inst = insts.get(position);
        if (!inst.isPure() && !(inst.op() == Op.STORE && joins(pending, inst))) {
            flush();
        }
        switch (inst.op()) {
            case MEMORY -> memories[inst.id()] = stores.declare(inst.memory());
            case LOCAL -> memories[inst.id()] = stores.declareLocal(inst.memory());
            case LOAD -> load(insts, position, active);
            case STORE -> {
                pending.add(inst);
                pendingLanes = active;
            }
            case ATOMIC -> set(inst, atomic(inst, access(List.of(inst), active)));
            case FENCE -> spreads.b.emit(Op.FENCE, SpecialType.VOID, inst.imm(), null);
            case ARGUMENT -> set(inst, spreads.uniform(spreads.b.argument(inst.imm())));
            case LANE_INDEX -> set(inst, spreads.laneIndex());
            case BALLOT -> set(inst, crossLane.ballot(get(inst.arg(0)), active));
            case SHUFFLE ->
                    set(inst, crossLane.shuffle(get(inst.arg(0)), get(inst.arg(1)), active));
            case QUAD_SWIZZLE -> set(inst, crossLane.swizzle(get(inst.arg(0)), inst.imm(), active));
            default -> set(inst, spreads.apply(inst.op(), inst.type().scalar(), args(inst, 0)));
        }
    }

    /** Makes the stores that are waiting. */
    void flush() {
        if (pending.isEmpty()) {
            return;
        }
        Spread[] stored = new Spread[pending.size()];
        for (int i = 0; i < stored.length; i++) {
            stored[i] =
                    spreads.bitcast(
                            get(pending.get(i).arg(3)), wordType(pending.getFirst().arg(3)));
        }
        Access access = access(pending, pendingLanes);
        if (pending.getFirst().imm() < 4) {
            serial.store(access, 0, pending.getFirst().imm(), stored[0]);
        } else {
            stores.store(access, stored);
        }
        pending.clear();
    }

    private void load(List<Inst> insts, int position, Spread active) {
        Inst first = insts.get(position);
        if (values[first.id()] != null) {
            return;
        }
        List<Inst> group = new ArrayList<>(List.of(first));
        if (first.imm() < 4) {
            set(first, serial.load(access(group, active), first.imm()));
            return;
        }
        for (Inst inst :
                insts.subList(position + 1, Math.min(insts.size(), position + LOOK_AHEAD))) {
            if (inst.op().hasEffect()) {
                break;
            }
            if (inst.op() == Op.LOAD && values[inst.id()] == null && joins(group, inst)) {
                group.add(inst);
            }
        }
        Spread[] loaded = loads.load(access(group, active), wordType(first));
        for (int i = 0; i < loaded.length; i++) {
            set(group.get(i), spreads.bitcast(loaded[i], group.get(i).type().scalar()));
        }
    }

    private Spread atomic(Inst inst, Access access) {
        Spread[] operands = args(inst, 3);
        boolean used = uses[inst.id()] > 0;
        Op combine = inst.attribute(Atomic.class).combine();
        if (used
                || combine == null
                || !isIdempotent(combine)
                || access.isInFrame()
                || access.index.flat) {
            return serial.atomic(inst, access, operands, used);
        }
        // Looking first spares the lock for each lane that would change nothing.
        Spread found = loads.load(access, ScalarType.I32)[0];
        Spread wanted = spreads.apply(combine, ScalarType.I32, found, operands[0]);
        Spread changes = spreads.apply(Op.INE, ScalarType.BOOL, wanted, found);
        return serial.atomic(inst, access.onlyWhere(spreads, changes), operands, false);
    }

    private static boolean isIdempotent(Op op) {
        return switch (op) {
            case SMIN, SMAX, UMIN, UMAX, AND, OR -> true;
            default -> false;
        };
    }

    private static ScalarType wordType(Value value) {
        return value.type() == ScalarType.F32 ? ScalarType.F32 : ScalarType.I32;
    }

    /** Whether an access is to another word of the same few as those of a group. */
    private static boolean joins(List<Inst> group, Inst inst) {
        for (Inst member : group) {
            int apart = Math.abs(addend(member) - addend(inst));
            if (member.arg(0) != inst.arg(0)
                    || member.imm() != 4
                    || inst.imm() != 4
                    || inst.memory().kind() == Memory.Kind.LOCAL
                    || !member.arg(2).equals(inst.arg(2))
                    || !variablePart(member).equals(variablePart(inst))
                    || apart == 0
                    || apart >= Access.MAX_WORDS) {
                return false;
            }
        }
        return true;
    }

    /** The constant in an access's index, as far as an address can hold it. */
    private static int addend(Inst access) {
        Value index = access.arg(1);
        Value last = index.is(Op.IADD) ? ((Inst) index).arg(1) : index;
        return access.imm() == 4
                        && access.memory().kind() != Memory.Kind.LOCAL
                        && last instanceof Constant constant
                        && Access.fitsAddress(constant.signed())
                ? (int) constant.bits()
                : 0;
    }

    private static Value variablePart(Inst access) {
        Value index = access.arg(1);
        if (addend(access) == 0) {
            return index;
        }
        return index instanceof Inst sum ? sum.arg(0) : Spreads.ZERO;
    }

    private Access access(List<Inst> group, Spread active) {
        Inst first = group.getFirst();
        int[] addends = new int[group.size()];
        for (int i = 0; i < addends.length; i++) {
            addends[i] = addend(group.get(i));
        }
        Spread index = get(variablePart(first));
        boolean local = first.memory().kind() == Memory.Kind.LOCAL;
        boolean isPrivate = local && index.isUniform();
        if (local) {
            // The lanes' copies of a word lie side by side.
            Spread lanes = spreads.constant(Constant.i32(spreads.lanes));
            index = spreads.apply(Op.IMUL, index.type, index, lanes);
            index = spreads.apply(Op.IADD, index.type, index, spreads.laneIndex());
        }
        Inst memory = Objects.requireNonNull(memories[((Inst) first.arg(0)).id()]);
        return new Access(memory, index, addends, get(first.arg(2)), active, isPrivate);
    }

    private Spread[] args(Inst inst, int from) {
        Spread[] args = new Spread[inst.argCount() - from];
        for (int i = 0; i < args.length; i++) {
            args[i] = get(inst.arg(from + i));
        }
        return args;
    }
}
