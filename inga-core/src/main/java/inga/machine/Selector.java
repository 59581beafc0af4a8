package inga.machine;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Hint;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;
import inga.source.Span;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Flattens a structured function whose branches are all real into a {@link MachineFunction}. A
 * target extends it to choose the instructions. An IR value takes one machine value or two.
 */
public abstract class Selector {
    private static final double TURNS_PER_LOOP = 8;

    /** An arm that only leaves, with no more instructions than this, is moved off the main path. */
    private static final int SHORT_ARM = 12;

    public final MachineFunction code;
    private final Function source;

    /** By id and piece, the machine values. */
    private final int[] values;

    /** By id, the block after a construct. */
    private final MachineBlock[] ends;

    private final List<@Nullable Span> loops = new ArrayList<>();
    private MachineBlock current = new MachineBlock();
    private MachineBlock.@Nullable Loop loop;

    protected Selector(Function source, MachineFunction code) {
        this.source = source;
        this.code = code;
        values = new int[2 * source.valueCount()];
        ends = new MachineBlock[source.valueCount()];
    }

    /** Emits the instructions for something other than control flow, and defines its pieces. */
    protected abstract void select(Inst inst);

    /** Emits the terminator that tests a condition. */
    protected abstract void branch(Value condition);

    /** Emits the terminator that returns. */
    protected abstract void leave();

    protected abstract RegisterFile fileOf(Type type);

    protected abstract int piecesOf(Type type);

    protected abstract int constant(Constant constant, int piece);

    public final void run() {
        current.frequency = 1;
        enter(current);
        walk(source.body());
        code.removeDead();
    }

    /** The source positions of the loops that can be stopped, by stop code less one. */
    public final List<@Nullable Span> loops() {
        return loops;
    }

    public final int use(Value value) {
        return use(value, 0);
    }

    public final int use(Value value, int piece) {
        return value instanceof Definition definition
                ? values[2 * definition.id() + piece]
                : constant((Constant) value, piece);
    }

    public final void define(Definition definition, int piece, int value) {
        values[2 * definition.id() + piece] = value;
    }

    /** Appends an instruction, and gives its result or -1. */
    public final int add(MachineInst inst) {
        current.insts.add(inst);
        return inst.defs.length > 0 ? inst.defs[0] : -1;
    }

    private void walk(Block block) {
        for (Inst inst : block.insts()) {
            switch (inst.op()) {
                case IF, LOOP, SCOPE -> construct((Construct) inst);
                case EXIT -> jump(inst, ends[inst.target().id()], 0);
                case REPEAT -> repeat(inst);
                case RETURN -> leave();
                case UNREACHABLE -> {}
                default -> select(inst);
            }
        }
    }

    private void construct(Construct construct) {
        MachineBlock before = current;
        MachineBlock end = like(before, 1);
        ends[construct.id()] = end;
        end.params = declare(construct.results());
        switch (construct.op()) {
            case IF -> arms(construct);
            case LOOP -> loop(construct);
            default -> walk(construct.body());
        }
        if (!end.predecessors.isEmpty()) {
            enter(end);
        }
    }

    private void arms(Construct choice) {
        MachineBlock before = current;
        branch(choice.arg(0));
        for (int i = 0; i < 2; i++) {
            Block arm = choice.blocks().get(i);
            Block other = choice.blocks().get(1 - i);
            boolean cold = i == 1 && choice.imm() == Hint.ALMOST_ALWAYS;
            boolean aside = leavesAtOnce(arm, choice) && !leavesAtOnce(other, choice);
            boolean lesser = aside || arm.insts().size() == 1 && other.insts().size() > 1;
            MachineBlock first = like(before, cold ? 1 / 64.0 : lesser ? 0.25 : 0.75);
            first.cold |= cold;
            first.outOfLine |= cold || aside || lesser;
            before.link(first);
            enter(first);
            walk(arm);
        }
    }

    private static boolean leavesAtOnce(Block arm, Construct choice) {
        Inst last = arm.terminator();
        return last.op() == Op.EXIT && last.target() != choice && arm.insts().size() <= SHORT_ARM;
    }

    private void loop(Construct construct) {
        MachineBlock header = like(current, TURNS_PER_LOOP);
        jump(construct, header, 0);
        header.params = declare(construct.params());
        MachineBlock.Loop outer = loop;
        if (outer != null) {
            outer.innermost = false;
        }
        MachineBlock.Loop inner = new MachineBlock.Loop(header, outer);
        loop = inner;
        enter(header);
        walk(construct.body());
        inner.last = current;
        loop = outer;
    }

    private void repeat(Inst inst) {
        boolean stoppable = inst.target().imm() != Hint.FEW_TURNS;
        if (stoppable) {
            loops.add(inst.target().span());
        }
        jump(inst, Objects.requireNonNull(loop).header, stoppable ? loops.size() : 0);
    }

    private void jump(Inst inst, MachineBlock target, int stopCode) {
        int[] args = new int[countPieces(inst.args())];
        int next = 0;
        for (Value arg : inst.args()) {
            for (int piece = 0; piece < piecesOf(arg.type()); piece++) {
                args[next++] = use(arg, piece);
            }
        }
        add(new Jump(args, stopCode));
        current.link(target);
    }

    private int[] declare(List<Param> params) {
        int[] declared = new int[countPieces(params)];
        int next = 0;
        for (Param param : params) {
            for (int piece = 0; piece < piecesOf(param.type()); piece++) {
                declared[next] = code.newValue(fileOf(param.type()));
                define(param, piece, declared[next++]);
            }
        }
        return declared;
    }

    private int countPieces(List<? extends Value> list) {
        int count = 0;
        for (Value value : list) {
            count += piecesOf(value.type());
        }
        return count;
    }

    private static MachineBlock like(MachineBlock model, double factor) {
        MachineBlock block = new MachineBlock();
        block.frequency = model.frequency * factor;
        block.cold = model.cold;
        block.outOfLine = model.outOfLine;
        return block;
    }

    private void enter(MachineBlock block) {
        block.index = code.blocks.size();
        block.loop = loop;
        code.blocks.add(block);
        current = block;
    }
}
