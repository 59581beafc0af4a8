package inga.opt;

import inga.ir.Block;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the definitions and constructs that a function's effects depend on. */
final class Liveness {
    /** How many turns are tried to see that a loop without a plain counter ends. */
    private static final int MAX_TRIED_TURNS = 4096;

    private final boolean[] live;

    /** By id of a parameter or a result, the one value that it always has. */
    private final @Nullable Value[] same;

    /** By id of a local memory, the last store to it; by id of such a store, the one before. */
    private final @Nullable Inst[] stores;

    /** By id, whether the walk has passed a definition and is still in its block. */
    private final boolean[] visible;

    private final List<Definition> work = new ArrayList<>();
    private final List<Construct> loops = new ArrayList<>();

    /** The definitions and constructs that have not been found live. */
    private int unproven;

    Liveness(Function function) {
        live = new boolean[function.valueCount()];
        visible = new boolean[live.length];
        same = new Value[live.length];
        stores = new Inst[live.length];
        for (Param param : function.params()) {
            live[param.id()] = true;
        }
        walk(function.body(), function.params());
        propagate();
        for (Construct loop : loops) {
            if (!isLive(loop) && !ends(loop)) {
                mark(loop);
                propagate();
            }
        }
    }

    boolean isLive(Definition definition) {
        return live[definition.id()];
    }

    boolean isAnyDead() {
        return unproven > 0;
    }

    /** Looks through the parameters and results that only ever have one value. */
    Value resolve(Value value) {
        Value only = value instanceof Param param ? same[param.id()] : null;
        return only == null ? value : resolve(only);
    }

    private void walk(Block block, List<Param> params) {
        show(params, true);
        for (Inst inst : block.insts()) {
            if (inst instanceof Construct construct) {
                walk(construct);
            } else if (inst.op() == Op.STORE
                    && inst.arg(0) instanceof Inst local
                    && local.op() == Op.LOCAL) {
                stores[inst.id()] = stores[local.id()];
                stores[local.id()] = inst;
            } else if (inst.op().hasEffect() && !isJump(inst)) {
                mark(inst);
            }
            unproven += isJump(inst) ? 0 : 1;
            visible[inst.id()] = true;
        }
        show(params, false);
        for (Inst inst : block.insts()) {
            visible[inst.id()] = false;
            if (inst instanceof Construct construct) {
                show(construct.results(), false);
            }
        }
    }

    /** Whether this belongs to its construct, and stays or goes with it. */
    static boolean isJump(Inst inst) {
        return inst.op() == Op.EXIT || inst.op() == Op.REPEAT || inst.op() == Op.UNREACHABLE;
    }

    private void walk(Construct construct) {
        for (Block block : construct.blocks()) {
            walk(block, construct.params());
        }
        Inst last = construct.body().terminator();
        if (last.op() == Op.REPEAT) {
            loops.add(construct);
        }
        for (Param param : construct.params()) {
            Value first = resolve(construct.arg(param.index()));
            Value next = last.op() == Op.REPEAT ? resolve(last.arg(param.index())) : first;
            if (next == param || next.equals(first)) {
                same[param.id()] = first;
            }
        }
        for (Param result : construct.results()) {
            same[result.id()] = onlyValue(construct.exits(), result.index());
        }
        show(construct.results(), true);
        unproven += construct.params().size() + construct.results().size();
    }

    private @Nullable Value onlyValue(List<Inst> exits, int index) {
        Value only = resolve(exits.getFirst().arg(index));
        for (Inst exit : exits) {
            if (!resolve(exit.arg(index)).equals(only)) {
                return null;
            }
        }
        return only instanceof Definition definition && !visible[definition.id()] ? null : only;
    }

    private void show(List<Param> params, boolean shown) {
        for (Param param : params) {
            visible[param.id()] = shown;
        }
    }

    /** A loop that may never end must stay, so that the shader still runs into its time limit. */
    private static boolean ends(Construct loop) {
        for (LoopTest test : LoopTest.of(loop)) {
            if (test.counter(Map.of()) != null) {
                return true;
            }
        }
        return TripCount.of(loop, MAX_TRIED_TURNS) != TripCount.UNKNOWN;
    }

    private void mark(@Nullable Value value) {
        if (value != null
                && resolve(value) instanceof Definition definition
                && !live[definition.id()]) {
            live[definition.id()] = true;
            unproven--;
            work.add(definition);
        }
    }

    private void propagate() {
        while (!work.isEmpty()) {
            Definition definition = work.removeLast();
            mark(definition.block().owner());
            if (definition instanceof Inst inst) {
                markNeeds(inst);
            } else {
                markSenders((Param) definition);
            }
        }
    }

    private void markNeeds(Inst inst) {
        for (int i = 0; inst.op() != Op.LOOP && i < inst.argCount(); i++) {
            mark(inst.arg(i));
        }
        mark(stores[inst.id()]);
        if (inst instanceof Construct construct) {
            for (Inst exit : construct.exits()) {
                mark(exit.block().owner());
            }
        }
    }

    private void markSenders(Param param) {
        Construct owner = Objects.requireNonNull(param.owner());
        mark(owner);
        if (param.isLoopParam()) {
            mark(owner.arg(param.index()));
            mark(owner.body().terminator().arg(param.index()));
            return;
        }
        for (Inst exit : owner.exits()) {
            mark(exit.arg(param.index()));
        }
    }
}
