package inga.ir;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Copies a function through a {@link Builder}. A pass extends it and overrides the steps that it
 * changes, so every pass also folds, simplifies and numbers values, and no IR is edited in place.
 *
 * <p>A block may be copied more than once, as unrolling does; the latest copy of a value counts.
 */
public class Rewriter {
    protected final Function source;
    protected final Builder b;

    /** By id, what stands for each value and each construct of the source. */
    private final @Nullable Value[] copies;

    /** Copies into a new function of the same signature. */
    public Rewriter(Function source, Simplifier simplifier) {
        this(source, new Builder(source.emptyCopy(), simplifier));
    }

    /** Copies to the cursor of a builder. */
    public Rewriter(Function source, Builder builder) {
        this.source = source;
        this.b = builder;
        copies = new Value[source.valueCount()];
    }

    /** Copies the whole function and finishes the new one. */
    public Function run() {
        receive(source.params(), List.copyOf(b.function().params()));
        visit(source.body());
        return b.finish();
    }

    /** What stands for a value of the source. */
    protected Value get(Value old) {
        return old instanceof Definition definition
                ? Objects.requireNonNull(copies[definition.id()])
                : old;
    }

    protected final void set(Definition old, Value value) {
        copies[old.id()] = value;
    }

    /** What stands for the operands, in a new array. */
    protected final Value[] args(Inst old) {
        Value[] args = new Value[old.args.length];
        for (int i = 0; i < args.length; i++) {
            args[i] = get(old.args[i]);
        }
        return args;
    }

    /** The construct that stands for one of the source, as given to {@link #set}. */
    protected final Construct target(Construct old) {
        return (Construct) Objects.requireNonNull(copies[old.id()]);
    }

    protected void visit(Block block) {
        List<Inst> insts = block.insts();
        for (int i = 0; i < insts.size() && b.isReachable(); i++) {
            Inst inst = insts.get(i);
            if (inst.span() != null) {
                b.at(inst.span());
            }
            visit(inst);
        }
    }

    protected void visit(Inst inst) {
        switch (inst.op()) {
            case IF -> visitIf((Construct) inst);
            case LOOP -> visitLoop((Construct) inst);
            case SCOPE -> visitAsScope((Construct) inst, ((Construct) inst).body());
            case EXIT -> b.exit(target(inst.target()), send(inst, inst.target().results()));
            case REPEAT -> b.repeat(send(inst, inst.target().params()));
            case RETURN, DISCARD, UNREACHABLE -> b.terminate(inst.op(), args(inst));
            default -> set(inst, rewrite(inst));
        }
    }

    /** Copies an instruction that is not control flow. */
    protected Value rewrite(Inst inst) {
        return b.emit(inst.op(), inst.type(), inst.imm(), inst.attribute(), args(inst));
    }

    protected void visitIf(Construct old) {
        Value condition = get(old.arg(0));
        if (condition instanceof Constant constant) {
            visitAsScope(old, old.blocks().get(constant.isZero() ? 1 : 0));
            return;
        }
        set(old, b.begin(Op.IF, old.imm(), new Value[] {condition}));
        visit(old.body());
        b.beginElse();
        visit(old.blocks().get(1));
        end(old);
    }

    protected void visitLoop(Construct old) {
        List<Value> first = send(old, old.params());
        if (old.body().terminator().op() != Op.REPEAT) {
            receive(old.params(), first);
            visitAsScope(old, old.body());
            return;
        }
        Construct loop = b.begin(Op.LOOP, old.imm(), first.toArray(new Value[0]));
        set(old, loop);
        receive(old.params(), List.copyOf(loop.params()));
        visit(old.body());
        end(old);
    }

    /** Copies one block in place of its whole construct. */
    protected void visitAsScope(Construct old, Block block) {
        set(old, b.beginScope());
        visit(block);
        end(old);
    }

    /** Closes the copy of a construct and takes its results. */
    protected final void end(Construct old) {
        List<Value> results = b.end();
        if (b.isReachable()) {
            receive(old.results(), results);
        }
    }

    /**
     * The values that the copy of an exit, a repeat or a loop carries to its receivers. A pass that
     * drops, adds or splits such values overrides this and {@link #receive} to match.
     */
    protected List<Value> send(Inst jump, List<Param> receivers) {
        List<Value> values = new ArrayList<>(jump.args.length);
        for (Value arg : jump.args) {
            values.add(get(arg));
        }
        return values;
    }

    /** Binds parameters or results of the source to the values that {@link #send} led to. */
    protected void receive(List<Param> receivers, List<Value> values) {
        for (int i = 0; i < receivers.size(); i++) {
            set(receivers.get(i), values.get(i));
        }
    }
}
