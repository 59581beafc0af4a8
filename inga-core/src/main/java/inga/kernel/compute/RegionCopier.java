package inga.kernel.compute;

import static inga.ir.Constant.i32;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;
import inga.source.Refusal;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Copies the instructions of regions, and carries values from one region to another. */
abstract class RegionCopier extends InvocationCopier {
    /** The most that a workgroup may keep of its invocations' variables across barriers. */
    static final int MAX_KEPT_BYTES = 64 << 20;

    protected final Skeleton skeleton;
    private final Crossings crossings;
    private final Slots slots;
    private long keptWords;

    // By id.
    /** The latest copy of a value that is recomputed, loaded or declared where it is needed. */
    private final @Nullable Value[] present;

    /** The words that take uniform results of constructs out of their region. */
    private final @Nullable Slot[] words;

    /** What stands for the local memories that outlast a region: word by word, then by lane. */
    private final @Nullable Memory[] moved;

    RegionCopier(Function invocation, Builder builder, Chunks chunks) {
        super(invocation, builder, chunks);
        skeleton = new Skeleton(invocation);
        crossings = new Crossings(invocation, skeleton);
        slots = new Slots(invocation, skeleton, crossings, chunks.tiling().paddedSize());
        present = new Value[invocation.valueCount()];
        words = new Slot[invocation.valueCount()];
        moved = new Memory[invocation.valueCount()];
        keep(slots.count(), invocation.body().terminator());
    }

    /** Moves the cursor into the chunk loops of the current region, unless it is there. */
    protected abstract void enterChunks();

    /** Builds what the workgroup does once before a region. */
    protected final void copyAhead(List<Inst> region) {
        for (Inst inst : region) {
            if (skeleton.isAhead(inst)) {
                copy(inst);
            } else if (inst.op() == Op.LOCAL && crossings.outlastsRegion(inst)) {
                Memory local = inst.memory();
                keep(local.words(), inst);
                Memory shared =
                        Memory.shared(local.name(), local.words() * chunks.tiling().paddedSize());
                moved[inst.id()] = shared;
                chunks.zero(shared);
            }
        }
    }

    /** Builds what each invocation does in a region. */
    protected final void copyEach(List<Inst> region) {
        for (Inst inst : region) {
            if (skeleton.isAhead(inst) || isBuiltOnDemand(inst)) {
                continue;
            }
            enterChunks();
            for (Inst part : skeleton.extent(inst)) {
                for (Value arg : part.args()) {
                    fetch(arg);
                }
            }
            copy(inst);
            if (inst instanceof Construct construct) {
                for (Param result : construct.results()) {
                    save(result);
                }
            } else {
                save(inst);
            }
        }
    }

    /** Builds, after a region, the uniform values that came from its constructs. */
    protected final void copyBehind(List<Inst> region) {
        for (Inst inst : region) {
            if (inst instanceof Construct construct) {
                for (Param result : construct.results()) {
                    Slot word = words[result.id()];
                    if (word != null) {
                        set(result, word.load(b, result.type(), i32(0)));
                    }
                }
            } else if (skeleton.isUniformValue(inst)
                    && !skeleton.isAhead(inst)
                    && crossings.crosses(inst)) {
                copy(inst);
            }
        }
    }

    /** Puts the varying values that a jump carries into the slots of their receivers. */
    protected final void handOver(Inst jump, List<Param> receivers) {
        List<Slot> targets = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (Param receiver : receivers) {
            Slot target = slots.of(receiver);
            Value value = jump.arg(receiver.index());
            if (target != null && target != slots.of(value)) {
                targets.add(target);
                values.add(need(value));
            }
        }
        for (int i = 0; i < targets.size(); i++) {
            targets.get(i).store(b, chunks.position(), values.get(i));
        }
    }

    /** What stands for a value in the chunk loops, which this enters. */
    protected final Value need(Value old) {
        enterChunks();
        fetch(old);
        return get(old);
    }

    @Override
    protected final Value get(Value old) {
        if (!b.isReachable()) {
            return Constant.zero(old.type());
        }
        if (old instanceof Inst inst && crossings.isRecomputed(inst) && !isPresent(inst)) {
            present[inst.id()] = rewrite(inst);
        }
        Value copy = old instanceof Definition definition ? present[definition.id()] : null;
        return copy != null ? copy : super.get(old);
    }

    @Override
    protected final Value rewrite(Inst inst) {
        boolean accesses = inst.op() == Op.LOAD || inst.op() == Op.STORE;
        Memory memory = accesses ? moved[((Inst) inst.arg(0)).id()] : null;
        return memory == null ? super.rewrite(inst) : accessMoved(inst, b.memory(memory));
    }

    private Value accessMoved(Inst access, Value memory) {
        int stride = chunks.tiling().paddedSize();
        Value index = Ints.timesPlus(b, get(access.arg(1)), stride, chunks.position());
        Value guard = get(access.arg(2));
        boolean wide = access.imm() == Long.BYTES;
        Value highIndex = wide ? b.op(Op.IADD, index, i32(stride)) : index;
        if (access.op() == Op.LOAD) {
            return wide
                    ? b.op(
                            Op.PACK_64,
                            access.type(),
                            b.load(I32, memory, index, guard),
                            b.load(I32, memory, highIndex, guard))
                    : b.load(access.type(), memory, index, guard);
        }
        Value value = get(access.arg(3));
        b.store(memory, index, guard, wide ? b.op(Op.LOW_WORD, I32, value) : value);
        if (wide) {
            b.store(memory, highIndex, guard, b.op(Op.HIGH_WORD, I32, value));
        }
        return Constant.zero(access.type());
    }

    private void copy(Inst inst) {
        if (inst.span() != null) {
            b.at(inst.span());
        }
        visit(inst);
    }

    private boolean isBuiltOnDemand(Inst inst) {
        return inst.op() == Op.LOCAL || crossings.isRecomputed(inst);
    }

    private boolean isPresent(Definition value) {
        Value copy = present[value.id()];
        return copy != null && b.isVisible(copy);
    }

    /** Loads a value from its slot or declares a local memory, where the whole region sees it. */
    private void fetch(Value old) {
        if (!(old instanceof Definition value) || isPresent(value) || !b.isReachable()) {
            return;
        }
        Slot slot = slots.of(value);
        if (slot != null) {
            present[value.id()] = slot.load(b, value.type(), chunks.position());
        } else if (value.is(Op.LOCAL)
                && skeleton.isOuter(value.block())
                && moved[value.id()] == null) {
            present[value.id()] = rewrite((Inst) value);
        }
    }

    private void save(Definition value) {
        Slot slot = slots.of(value);
        if (slot != null) {
            Value copy = get(value);
            slot.store(b, chunks.position(), copy);
            present[value.id()] = copy;
        } else if (value instanceof Param && crossings.crosses(value)) {
            Slot word = new Slot("uniform", 1);
            word.store(b, i32(0), get(value));
            words[value.id()] = word;
        }
    }

    private void keep(int wordsEach, Inst place) {
        keptWords += (long) wordsEach * chunks.tiling().paddedSize();
        if (keptWords * Integer.BYTES > MAX_KEPT_BYTES) {
            throw new Refusal(
                    place.span(),
                    "the variables that a workgroup keeps across barriers take more than "
                            + MAX_KEPT_BYTES
                            + " bytes");
        }
    }
}
