package inga.emit;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.SpecialType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Decides which instructions of a function are statements, and which are written where they are
 * used. A value moves to its only use if nothing that it reads is written on the way.
 */
final class Schedule {
    /** Skia's parser gives up on expressions that are nested much deeper. */
    private static final int MAX_DEPTH = 16;

    /** The most operations in a value that is written anew at each use. */
    private static final int MAX_REPEATED = 4;

    /** Stands for all that is not a local variable or a parameter. */
    private static final Object OUTSIDE = new Object();

    private static final int NOWHERE = -1;

    private final Set<Function> pureFunctions;
    private final Loops loops;
    private final int[] uses;
    private final int[] repeatedSize;

    /**
     * For a value's last use: the index of its statement in the value's own block, and its depth.
     */
    private final int[] usedAt;

    private final int[] depth;
    private final boolean[] inlined;
    private final boolean[] choice;
    private final Map<Block, List<Inst>> statements = new IdentityHashMap<>();

    /** Adds the function to {@code pureFunctions} if a call of it has no effect. */
    Schedule(Function function, Set<Function> pureFunctions, Loops loops) {
        this.pureFunctions = pureFunctions;
        this.loops = loops;
        int count = function.valueCount();
        uses = new int[count];
        repeatedSize = new int[count];
        usedAt = new int[count];
        depth = new int[count];
        inlined = new boolean[count];
        choice = new boolean[count];
        for (Inst inst : function.instructions()) {
            repeatedSize[inst.id()] = sizeIfRepeated(inst);
        }
        boolean pure = !plan(function.body()).contains(OUTSIDE);
        for (Param param : function.params()) {
            pure &= !(param.type() instanceof PointerType);
        }
        if (pure) {
            pureFunctions.add(function);
        }
    }

    /** What is written in turn for a block. The last is the terminator. */
    List<Inst> statements(Block block) {
        return Objects.requireNonNull(statements.get(block));
    }

    boolean isUsed(Definition value) {
        return uses[value.id()] > 0;
    }

    /** The instruction that is written in a value's place, if any. */
    @Nullable Inst inlined(Value value) {
        Inst inst = value instanceof Inst own ? own : value instanceof Param p ? p.owner() : null;
        return inst != null && inlined[inst.id()] ? inst : null;
    }

    /** Whether a construct is an {@code if} that is written as an expression. */
    boolean isChoice(Inst inst) {
        return choice[inst.id()];
    }

    /** Goes backwards through a block, and gives the variables that it writes. */
    private Set<Object> plan(Block block) {
        List<Inst> insts = block.insts();
        List<Inst> kept = new ArrayList<>();
        Map<Object, Integer> nextWrite = new HashMap<>();
        int nextEffect = insts.size();
        for (int i = insts.size() - 1; i >= 0; i--) {
            Inst inst = insts.get(i);
            Set<Object> written = writes(inst);
            int id = choice[inst.id()] ? ((Construct) inst).results().getFirst().id() : inst.id();
            boolean movable = choice[inst.id()] || (written.isEmpty() && isValue(inst));
            if (movable && uses[id] == 0) {
                continue;
            }
            int limit =
                    choice[inst.id()]
                            ? nextEffect
                            : inst.isPure()
                                    ? insts.size()
                                    : nextWrite.getOrDefault(reads(inst), insts.size());
            boolean once = uses[id] == 1 && usedAt[id] != NOWHERE && usedAt[id] <= limit;
            boolean moves = movable && once && depth[id] < MAX_DEPTH && inst.op() != Op.VAR;
            inlined[inst.id()] = moves || repeatedSize[inst.id()] > 0 || isReference(inst);
            int at = moves ? usedAt[id] : inlined[inst.id()] ? NOWHERE : i;
            for (Value arg : inst.args()) {
                if (arg instanceof Definition used) {
                    uses[used.id()]++;
                    usedAt[used.id()] = used.block() == block ? at : NOWHERE;
                    depth[used.id()] = moves ? depth[id] + 1 : 0;
                }
            }
            if (!inlined[inst.id()]) {
                kept.add(inst);
            }
            for (Object variable : written) {
                nextWrite.put(variable, i);
                nextEffect = i;
            }
        }
        statements.put(block, kept.reversed());
        return nextWrite.keySet();
    }

    private static boolean isValue(Inst inst) {
        return !inst.op().hasEffect() || inst.op() == Op.CALL;
    }

    /** Whether no variable could hold the value. */
    private static boolean isReference(Inst inst) {
        return inst.op() != Op.VAR
                && !(inst.type() instanceof SpecialType)
                && inst.type().scalarCount() == 0;
    }

    private static Object reads(Inst inst) {
        return inst.op() == Op.READ ? variable(inst.arg(0)) : OUTSIDE;
    }

    private static Object variable(Value pointer) {
        Value root = root(pointer);
        return root.is(Op.GLOBAL) ? OUTSIDE : root;
    }

    static Value root(Value pointer) {
        return pointer.is(Op.ACCESS) ? root(((Inst) pointer).arg(0)) : pointer;
    }

    /** The variables that an instruction may write. Plans the blocks of a construct. */
    private Set<Object> writes(Inst inst) {
        if (inst instanceof Construct construct) {
            Set<Object> written = new HashSet<>();
            boolean simple = inst.op() == Op.IF && construct.results().size() == 1;
            for (Block block : construct.blocks()) {
                written.addAll(plan(block));
                Inst last = block.terminator();
                simple &=
                        statements(block).size() == 1
                                && last.op() == Op.EXIT
                                && last.target() == inst;
            }
            choice[inst.id()] = simple && construct.results().getFirst().type().isPrimitive();
            return written;
        }
        if (inst.op() == Op.WRITE) {
            return Set.of(variable(inst.arg(0)));
        }
        boolean harmless =
                switch (inst.op()) {
                    case CALL -> pureFunctions.contains(inst.attribute(Function.class));
                    case EXIT, REPEAT, RETURN, UNREACHABLE -> true;
                    // These must not move into a part of an expression that only some lanes run.
                    case SUBGROUP -> false;
                    default -> !inst.op().hasEffect();
                };
        if (harmless) {
            return Set.of();
        }
        Set<Object> written = new HashSet<>(Set.of(OUTSIDE));
        for (Value arg : inst.args()) {
            if (arg.type() instanceof PointerType) {
                written.add(variable(arg));
            }
        }
        return written;
    }

    /** The size of a value that never changes and reads best if repeated; else zero. */
    private int sizeIfRepeated(Inst inst) {
        if (inst.op() == Op.READ) {
            return loops.isCounter(inst.arg(0)) ? 1 : 0;
        }
        if (inst.op() == Op.EXTRACT || inst.op() == Op.SWIZZLE || inst.op() == Op.SPLAT) {
            return inst.arg(0) instanceof Param param && param.owner() == null ? 1 : 0;
        }
        if (!inst.isPure() || !(inst.type() instanceof ScalarType scalar) || !scalar.isInteger()) {
            return 0;
        }
        int size = 1;
        for (Value arg : inst.args()) {
            if (arg instanceof Definition used) {
                size += repeatedSize[used.id()] > 0 ? repeatedSize[used.id()] : MAX_REPEATED;
            }
        }
        return size <= MAX_REPEATED ? size : 0;
    }

    /** Whether a value is written with only constants and loop counters, as old targets ask. */
    boolean isConstantIndex(Value value) {
        Inst inst = inlined(value);
        if (inst == null || !inst.isPure()) {
            return value instanceof Constant
                    || (inst != null && inst.op() == Op.READ && loops.isCounter(inst.arg(0)));
        }
        for (Value arg : inst.args()) {
            if (!isConstantIndex(arg)) {
                return false;
            }
        }
        // Anything else may be written as a call of a helper.
        return switch (inst.op()) {
            case IADD, ISUB, IMUL, SDIV, INEG, FADD, FSUB, FMUL, FDIV, FNEG, FLOOR, CONVERT -> true;
            default -> false;
        };
    }

    /** Whether an instruction is written with no name that a loop itself declares. */
    boolean usesOnlyOuterNames(Inst inst, Construct loop) {
        for (Value arg : inst.args()) {
            Inst inner = inlined(arg);
            boolean outer =
                    inner != null
                            ? !isChoice(inner) && usesOnlyOuterNames(inner, loop)
                            : !(arg instanceof Definition named) || named.id() < loop.id();
            if (!outer) {
                return false;
            }
        }
        return true;
    }
}
