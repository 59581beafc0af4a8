package inga.spirv.write;

import static inga.spirv.Opcode.OpBranch;
import static inga.spirv.Opcode.OpBranchConditional;
import static inga.spirv.Opcode.OpFunction;
import static inga.spirv.Opcode.OpFunctionEnd;
import static inga.spirv.Opcode.OpFunctionParameter;
import static inga.spirv.Opcode.OpKill;
import static inga.spirv.Opcode.OpLabel;
import static inga.spirv.Opcode.OpLine;
import static inga.spirv.Opcode.OpLoopMerge;
import static inga.spirv.Opcode.OpReturn;
import static inga.spirv.Opcode.OpReturnValue;
import static inga.spirv.Opcode.OpSelectionMerge;
import static inga.spirv.Opcode.OpSwitch;
import static inga.spirv.Opcode.OpTerminateInvocation;
import static inga.spirv.Opcode.OpTypeFunction;
import static inga.spirv.Opcode.OpUnreachable;
import static inga.types.ScalarType.BOOL;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;
import inga.spirv.StorageClass;
import inga.types.PointerType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Writes one function's control flow. SPIR-V can leave only the innermost loop or switch early, so
 * any other construct that is left from within is wrapped in a switch of one case, and an exit that
 * crosses more sets a flag, which is tested after each construct on its way. Results and loop
 * parameters pass through variables.
 */
final class Flow {
    /** SPIR-V's limit on nesting. */
    private static final int MAX_DEPTH = 1023;

    /** How far to look for the write that makes a variable's zeroing needless. */
    private static final int LOOK_AHEAD = 16;

    /** A construct that is being written. */
    private static final class Frame {
        final Construct construct;

        /** The flagged constructs further out that exits leave through this one. */
        final Set<Frame> passing = new LinkedHashSet<>();

        /** Where its own blocks go when they end in its exit; zero to fall through. */
        int join;

        /** The end of its loop or switch; zero if it has neither. */
        int merge;

        int header;
        int repeat;
        @Nullable Place flag;

        Frame(Construct construct) {
            this.construct = construct;
        }
    }

    private final Writer writer;
    private final Code code;
    private final Operations operations;
    private final Section body;
    private final boolean endsEffect;
    private final Type returnType;
    private final List<Frame> breakable = new ArrayList<>();
    private final @Nullable Frame[] frames;
    private final @Nullable Place[] carriers;
    private int depth;
    private boolean open = true;
    private Source.@Nullable Location line;

    private Flow(Writer writer, Function function, boolean isEntry) {
        this.writer = writer;
        code = new Code(writer, function);
        operations = new Operations(code);
        body = code.body;
        returnType = function.returnType();
        endsEffect = isEntry && !writer.face.effect.isEmpty();
        frames = new Frame[function.valueCount()];
        carriers = new Place[function.valueCount()];
    }

    /** Gives the function's id. */
    static int write(Writer writer, Function function, boolean isEntry) {
        return new Flow(writer, function, isEntry).function(function);
    }

    private int function(Function function) {
        int[] signature = {code.types.of(endsEffect ? SpecialType.VOID : function.returnType())};
        Section parameters = new Section();
        for (Param param : function.params()) {
            if (endsEffect) {
                Place input = writer.globals.place(writer.face.effect.get(param.index()));
                code.set(param, code.first(code.load(input), input.type(), param.type().length()));
                continue;
            }
            int id = code.out.id();
            signature = Section.join(signature, code.types.of(param.type()));
            parameters.add(OpFunctionParameter, code.types.of(param.type()), id);
            if (param.type() instanceof PointerType pointer) {
                code.set(param, new Place(id, StorageClass.Function, pointer.pointee()));
            } else {
                code.set(param, id);
            }
        }
        block(function.body());
        int id = code.out.id();
        code.out.name(id, function.name());
        Section all = code.out.functions;
        all.add(OpFunction, signature[0], id, 0, code.out.type(OpTypeFunction, signature));
        all.add(parameters);
        all.add(OpLabel, code.out.id());
        all.add(code.variables);
        all.add(body);
        all.add(OpFunctionEnd);
        return id;
    }

    private void block(Block block) {
        List<Inst> insts = block.insts();
        for (int i = 0; i < insts.size() && open; i++) {
            Inst inst = insts.get(i);
            try {
                line(inst.span());
                instruction(inst);
                if (inst.op() == Op.VAR && !isWrittenFirst(insts, i)) {
                    Place place = code.place(inst);
                    code.store(place, code.id(Constant.zero(place.type())));
                }
            } catch (Refusal refusal) {
                throw refusal.orAt(inst.span());
            }
        }
    }

    private static boolean isWrittenFirst(List<Inst> insts, int variable) {
        for (int i = variable + 1; i < Math.min(insts.size(), variable + LOOK_AHEAD); i++) {
            Inst next = insts.get(i);
            if (next instanceof Construct || next.args().contains(insts.get(variable))) {
                return next.op() == Op.WRITE;
            }
        }
        return false;
    }

    private void line(@Nullable Span span) {
        if (span != null && writer.settings.lines()) {
            Source.Location at = span.location();
            if (line == null || at.line() != line.line() || !at.file().equals(line.file())) {
                body.add(OpLine, code.out.file(at.file()), at.line(), at.column());
                line = at;
            }
        }
    }

    private void instruction(Inst inst) {
        switch (inst.op()) {
            case IF, LOOP, SCOPE -> construct((Construct) inst);
            case EXIT -> exit(inst);
            case REPEAT -> {
                send(inst, inst.target().params());
                end(OpBranch, frame(inst.target()).repeat);
            }
            case RETURN -> {
                if (endsEffect) {
                    code.store(
                            writer.globals.place(writer.face.effect.getLast()),
                            code.id(inst.arg(0)));
                }
                if (endsEffect || inst.argCount() == 0) {
                    end(OpReturn);
                } else {
                    end(OpReturnValue, code.id(inst.arg(0), returnType));
                }
            }
            case DISCARD -> end(code.out.minor >= 6 ? OpTerminateInvocation : OpKill);
            case UNREACHABLE -> end(OpUnreachable);
            default -> operations.write(inst);
        }
    }

    private void construct(Construct construct) {
        Frame frame = new Frame(construct);
        frames[construct.id()] = frame;
        boolean breaks = construct.op() == Op.LOOP || isLeftFromWithin(construct);
        boolean flagged = false;
        for (Inst exit : construct.exits()) {
            flagged |= !isDirect(exit);
        }
        if (flagged) {
            frame.flag = code.variable(BOOL);
            code.store(frame.flag, code.id(Constant.FALSE));
        }
        int levels = (breaks ? 1 : 0) + (construct.op() == Op.IF ? 1 : 0);
        depth += levels;
        if (depth >= MAX_DEPTH) {
            throw Writer.unsupported("control flow " + MAX_DEPTH + " levels deep");
        }
        if (breaks) {
            beginBreakable(frame);
        }
        if (construct.op() == Op.IF) {
            arms(frame);
        } else {
            block(construct.body());
        }
        if (breaks) {
            endBreakable(frame);
        }
        depth -= levels;
        if (open) {
            receive(construct.results());
        }
    }

    /** Whether one branch can make an exit. */
    private boolean isDirect(Inst exit) {
        Construct target = exit.target();
        for (Construct around = exit.block().owner();
                around != null && around != target;
                around = around.block().owner()) {
            if (around.op() == Op.LOOP || (target.op() != Op.LOOP && isLeftFromWithin(around))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isLeftFromWithin(Construct construct) {
        for (Inst exit : construct.exits()) {
            if (exit.block().owner() != construct) {
                return true;
            }
        }
        return false;
    }

    private void beginBreakable(Frame frame) {
        Construct construct = frame.construct;
        frame.merge = code.out.id();
        int start = code.out.id();
        if (construct.op() == Op.LOOP) {
            send(construct, construct.params());
            frame.header = code.out.id();
            frame.repeat = code.out.id();
            frame.join = frame.merge;
            end(OpBranch, frame.header);
            label(frame.header);
            body.add(OpLoopMerge, frame.merge, frame.repeat, 0);
            end(OpBranch, start);
        } else {
            int zero = code.types.uint(0);
            body.add(OpSelectionMerge, frame.merge, 0);
            end(OpSwitch, zero, start);
        }
        label(start);
        receive(construct.params());
        breakable.add(frame);
    }

    private void endBreakable(Frame frame) {
        breakable.removeLast();
        if (frame.repeat != 0) {
            label(frame.repeat);
            end(OpBranch, frame.header);
        } else if (open) {
            end(OpBranch, frame.merge);
        }
        label(frame.merge);
        for (Frame target : frame.passing) {
            int leaving = code.load(Objects.requireNonNull(target.flag));
            int leave = code.out.id();
            int stay = code.out.id();
            body.add(OpSelectionMerge, stay, 0);
            end(OpBranchConditional, leaving, leave, stay);
            label(leave);
            leave(target);
            label(stay);
        }
    }

    private void arms(Frame frame) {
        int condition = code.id(frame.construct.arg(0));
        int[] arms = {code.out.id(), code.out.id()};
        frame.join = code.out.id();
        List<Inst> otherwise = frame.construct.blocks().get(1).insts();
        Inst first = otherwise.getFirst();
        if (first.op() == Op.EXIT && first.target() == frame.construct && first.argCount() == 0) {
            arms[1] = frame.join;
        }
        body.add(OpSelectionMerge, frame.join, 0);
        end(OpBranchConditional, condition, arms[0], arms[1]);
        for (int i = 0; i < 2 && arms[i] != frame.join; i++) {
            label(arms[i]);
            block(frame.construct.blocks().get(i));
        }
        label(frame.join);
    }

    private void exit(Inst exit) {
        Frame target = frame(exit.target());
        send(exit, target.construct.results());
        if (exit.block().owner() != target.construct) {
            if (target.flag != null) {
                code.store(target.flag, code.id(Constant.TRUE));
            }
            leave(target);
        } else if (target.join != 0) {
            end(OpBranch, target.join);
        }
    }

    /** Branches to the end of a construct, or as far towards it as SPIR-V allows. */
    private void leave(Frame target) {
        int reached = breakable.size() - 1;
        // A loop can be left from inside the switches in it.
        while (target.repeat != 0 && breakable.get(reached).repeat == 0) {
            reached--;
        }
        Frame frame = breakable.get(reached);
        if (frame != target) {
            frame.passing.add(target);
        }
        end(OpBranch, frame.merge);
    }

    private void send(Inst jump, List<Param> receivers) {
        for (Param receiver : receivers) {
            code.store(carrier(receiver), code.id(jump.arg(receiver.index()), receiver.type()));
        }
    }

    private void receive(List<Param> receivers) {
        for (Param receiver : receivers) {
            code.set(receiver, code.load(carrier(receiver)));
        }
    }

    private Place carrier(Param param) {
        Place place = carriers[param.id()];
        if (place == null) {
            place = code.variable(param.type());
            carriers[param.id()] = place;
        }
        return place;
    }

    private Frame frame(Construct construct) {
        return Objects.requireNonNull(frames[construct.id()]);
    }

    private void label(int label) {
        body.add(OpLabel, label);
        open = true;
        line = null;
    }

    private void end(int opcode, int... operands) {
        body.add(opcode, operands);
        open = false;
    }
}
