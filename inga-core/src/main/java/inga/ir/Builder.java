package inga.ir;

import inga.source.Refusal;
import inga.source.Span;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Appends instructions at a cursor, folding constants and merging equal values as it goes.
 *
 * <p>After a terminator the cursor is unreachable until its block ends. What is built there is
 * dropped and gives zeros, so callers need not care about dead code.
 */
public final class Builder {
    /** The values that all of a function's jumps pass: exits times variables, which can be vast. */
    public static final int MAX_PASSED = 1_500_000;

    private static final Value[] NO_ARGS = {};

    private final Function function;
    private final Simplifier simplifier;
    private final ValueTable known = new ValueTable();

    /** The function's body and the blocks down to the cursor. A construct joins its parent last. */
    private final List<Block> path = new ArrayList<>();

    private Block cursor;
    private boolean reachable = true;
    private boolean hoisting;
    private int passed;
    private @Nullable Span span;

    public Builder(Function function) {
        this(function, Simplifier.NONE);
    }

    public Builder(Function function, Simplifier simplifier) {
        this.function = function;
        this.simplifier = simplifier;
        cursor = function.body();
        path.add(cursor);
    }

    public Function function() {
        return function;
    }

    /** Sets the source position of what is built next. */
    public void at(@Nullable Span position) {
        span = position;
    }

    public @Nullable Span span() {
        return span;
    }

    /** From now on, puts each pure instruction in front of all loops that it does not vary in. */
    public void hoistInvariants() {
        hoisting = true;
    }

    public boolean isReachable() {
        return reachable;
    }

    /** Builds an op whose signature gives its result type. */
    public Value op(Op op, Value... args) {
        return emit(op, op.signature().result(args), 0, null, args);
    }

    public Value op(Op op, Type type, Value... args) {
        return emit(op, type, 0, null, args);
    }

    /** Builds anything but control flow. It keeps {@code args}, and may reorder it. */
    public Value emit(Op op, Type type, int imm, @Nullable Object attribute, Value... args) {
        if (!reachable) {
            return Constant.zero(type);
        }
        if (op.commutes() && rank(args[0]) < rank(args[1])) {
            Value first = args[0];
            args[0] = args[1];
            args[1] = first;
        }
        Value simpler = Folder.fold(op, type, imm, args);
        if (simpler == null) {
            simpler = simplifier.simplify(this, op, type, imm, args);
        }
        if (simpler != null) {
            return simpler;
        }
        if (!op.isPure(args)) {
            return append(cursor, op, type, imm, attribute, args);
        }
        int slot = known.find(op, type, imm, attribute, args);
        Inst inst = known.get(slot);
        if (inst == null || !inst.block.open) {
            inst = append(hoisting ? outermost(args) : cursor, op, type, imm, attribute, args);
            known.put(slot, inst);
        }
        return inst;
    }

    public Value extract(Value composite, int index) {
        return emit(Op.EXTRACT, composite.type().element(index), index, null, composite);
    }

    /** Declares a local memory, or names any other. */
    public Value memory(Memory memory) {
        Op op = memory.kind() == Memory.Kind.LOCAL ? Op.LOCAL : Op.MEMORY;
        return emit(op, SpecialType.MEMORY, 0, memory);
    }

    /** Loads one word. */
    public Value load(Type type, Value memory, Value index, Value guard) {
        return emit(Op.LOAD, type, 4, null, memory, index, guard);
    }

    /** Stores one word. */
    public void store(Value memory, Value index, Value guard, Value value) {
        emit(Op.STORE, SpecialType.VOID, 4, null, memory, index, guard, value);
    }

    public Value argument(int index) {
        return emit(Op.ARGUMENT, ScalarType.I32, index, null);
    }

    /** Opens an {@code if} and moves into its first arm. */
    public Construct beginIf(Value condition) {
        return begin(Op.IF, 0, new Value[] {condition});
    }

    /** Moves to the second arm; falling out of the first is an exit without results. */
    public void beginElse() {
        Construct construct = closeBlock();
        openBlock(construct);
    }

    /** Opens a loop, whose {@link Construct#params} start with these values. */
    public Construct beginLoop(List<? extends Value> first) {
        return begin(Op.LOOP, 0, first.toArray(NO_ARGS));
    }

    public Construct beginScope() {
        return begin(Op.SCOPE, 0, NO_ARGS);
    }

    /** Opens any construct. Its {@code imm} is a hint that changes no result. */
    public Construct begin(Op op, int imm, Value[] args) {
        Construct construct = new Construct(op, args, imm, span, function.newId(), cursor);
        openBlock(construct);
        for (int i = 0; op == Op.LOOP && i < args.length; i++) {
            construct
                    .params()
                    .add(new Param(args[i].type(), function.newId(), cursor, construct, i));
        }
        return construct;
    }

    /** Leaves an enclosing construct. All exits of a construct give values of the same types. */
    public void exit(Construct target, List<? extends Value> results) {
        if (reachable) {
            target.exits().add(append(Op.EXIT, target, results.toArray(NO_ARGS)));
        }
    }

    /** Leaves an enclosing construct if a condition holds. */
    public void exitIf(Value condition, Construct target, List<? extends Value> results) {
        beginIf(condition);
        exit(target, results);
        end();
    }

    /** Ends the body of a loop, which the cursor must be directly in. */
    public void repeat(List<? extends Value> next) {
        if (reachable) {
            append(Op.REPEAT, cursor.owner(), next.toArray(NO_ARGS));
        }
    }

    /** Builds a {@code return}, a {@code discard} or an {@code unreachable}. */
    public void terminate(Op op, Value... args) {
        if (reachable) {
            append(op, null, args);
        }
    }

    /**
     * Closes the innermost construct. Falling out of a loop's body repeats it with its parameters
     * unchanged; falling out of anything else is an exit without results.
     *
     * @return the results, or nothing if no exit leads here, which leaves the cursor unreachable
     */
    public List<Value> end() {
        if (Objects.requireNonNull(cursor.owner()).op() == Op.IF
                && cursor.owner().blocks().size() == 1) {
            beginElse();
        }
        Construct construct = closeBlock();
        if (!reachable) {
            return List.of();
        }
        List<Inst> exits = construct.exits();
        if (construct.op() == Op.SCOPE
                && (exits.isEmpty() || exits.getFirst() == construct.body().terminator())) {
            return splice(construct);
        }
        cursor.insts().add(construct);
        if (exits.isEmpty()) {
            terminate(Op.UNREACHABLE);
            return List.of();
        }
        List<Value> values = new ArrayList<>();
        for (Value given : exits.getFirst().args) {
            int index = values.size();
            Param result = new Param(given.type(), function.newId(), cursor, construct, index);
            construct.results().add(result);
            values.add(isVisible(given) && allGive(exits, index, given) ? given : result);
        }
        return values;
    }

    /** Ends the function; falling out of its body returns zero or nothing. */
    public Function finish() {
        Type type = function.returnType();
        terminate(
                Op.RETURN, type == SpecialType.VOID ? NO_ARGS : new Value[] {Constant.zero(type)});
        return function;
    }

    /** Whether the instruction at the cursor may use a value. */
    public boolean isVisible(Value value) {
        return !(value instanceof Definition definition) || definition.block.open;
    }

    /** Orders the operands of an op that commutes: later values first, constants last. */
    private static int rank(Value value) {
        return value instanceof Definition definition ? definition.id() : -1;
    }

    private static boolean allGive(List<Inst> exits, int index, Value value) {
        for (Inst exit : exits) {
            if (!exit.arg(index).equals(value)) {
                return false;
            }
        }
        return true;
    }

    /** Replaces a scope that nothing leaves early with its contents. */
    private List<Value> splice(Construct scope) {
        List<Inst> insts = scope.body().insts();
        List<Value> results = scope.exits().isEmpty() ? null : insts.removeLast().args();
        for (Inst inst : insts) {
            inst.block = cursor;
            if (inst instanceof Construct construct) {
                for (Param result : construct.results()) {
                    result.block = cursor;
                }
            }
        }
        cursor.insts().addAll(insts);
        reachable = results != null;
        return results == null ? List.of() : results;
    }

    /** The block around the outermost loop that defines none of the operands. */
    private Block outermost(Value[] args) {
        int depth = 0;
        for (Value arg : args) {
            if (arg instanceof Definition definition) {
                depth = Math.max(depth, definition.block.openDepth);
            }
        }
        for (; depth + 1 < path.size(); depth++) {
            if (Objects.requireNonNull(path.get(depth + 1).owner()).op() == Op.LOOP) {
                return path.get(depth);
            }
        }
        return cursor;
    }

    private void openBlock(Construct construct) {
        cursor = new Block(construct, path.size());
        construct.blocks().add(cursor);
        path.add(cursor);
        if (!reachable) {
            append(Op.UNREACHABLE, null, NO_ARGS);
        }
    }

    private Construct closeBlock() {
        Construct construct = Objects.requireNonNull(cursor.owner());
        if (construct.op() == Op.LOOP) {
            repeat(construct.params());
        } else {
            exit(construct, List.of());
        }
        path.removeLast().open = false;
        cursor = path.getLast();
        reachable = !cursor.isTerminated();
        return construct;
    }

    private Inst append(Op terminator, @Nullable Construct target, Value[] args) {
        passed += args.length;
        if (passed > MAX_PASSED) {
            throw new Refusal(
                    span,
                    "too many variables are in use across too many branches; the limit is "
                            + MAX_PASSED
                            + " values passed along them");
        }
        reachable = false;
        return append(cursor, terminator, SpecialType.VOID, 0, target, args);
    }

    private Inst append(
            Block block, Op op, Type type, int imm, @Nullable Object attribute, Value[] args) {
        Inst inst = new Inst(op, type, args, imm, attribute, span, function.newId(), block);
        block.insts().add(inst);
        return inst;
    }
}
