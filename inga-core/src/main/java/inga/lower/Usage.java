package inga.lower;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ArrayType;
import inga.types.PointerType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds how each variable is used. Most are written only in one block, which holds all their reads
 * too; then the latest write is always known, and they need no memory.
 */
final class Usage {
    /** A local or global variable. */
    static final class Variable {
        final String name;
        final Type type;
        final @Nullable Global global;

        /** While lowering: its memory, or its present value if it needs none. */
        @Nullable Data contents;

        private Block home;
        private int depth;
        private boolean touched;
        private boolean scattered;
        private boolean indexed;
        private boolean computed;

        private Variable(String name, Type type, @Nullable Global global, Block home, int depth) {
            this.name = name;
            this.type = type;
            this.global = global;
            this.home = home;
            this.depth = depth;
        }

        /** Whether each invocation has its own. */
        boolean isPrivate() {
            return global == null
                    || global.space == Global.Space.PRIVATE
                    || global.space == Global.Space.INPUT
                    || global.space == Global.Space.OUTPUT;
        }

        boolean needsMemory() {
            return !isPrivate()
                    || (type.scalarCount() > 0
                            && (scattered || (computed && (indexed || Data.isLarge(type)))));
        }
    }

    private final Function function;
    private final Map<Global, Variable> globals = new LinkedHashMap<>();
    private final List<Block> path = new ArrayList<>();

    /** By the id of a pointer. */
    private final @Nullable Variable[] variables;

    /** By the id of a large read: how many of its uses come before anything can change memory. */
    private final int[] promptUses;

    private int @Nullable [] useCounts;

    /** The reads of large values since the last effect or the start of the block. */
    private final List<Value> freshReads = new ArrayList<>();

    Usage(Function function) {
        this.function = function;
        variables = new Variable[function.valueCount()];
        promptUses = new int[function.valueCount()];
        visit(function.body());
    }

    Collection<Variable> globals() {
        return globals.values();
    }

    /** The variable that a pointer points into. */
    Variable variable(Value pointer) {
        return Objects.requireNonNull(variables[((Definition) pointer).id()]);
    }

    /** Whether a large value is used up while the memory that it was read from still holds it. */
    boolean isUsedAtOnce(Inst read) {
        if (useCounts == null) {
            useCounts = function.useCounts();
        }
        return promptUses[read.id()] == useCounts[read.id()];
    }

    static Type pointee(Value pointer) {
        return ((PointerType) pointer.type()).pointee();
    }

    private void visit(Block block) {
        path.add(block);
        freshReads.clear();
        for (Inst inst : block.insts()) {
            visit(inst);
            if (inst.op().hasEffect()) {
                freshReads.clear();
            }
        }
        path.removeLast();
    }

    private void visit(Inst inst) {
        switch (inst.op()) {
            case VAR -> {
                String name = inst.attribute() instanceof String text ? text : "variable";
                variables[inst.id()] =
                        new Variable(name, pointee(inst), null, path.getLast(), path.size() - 1);
            }
            case GLOBAL -> variables[inst.id()] = global(inst.attribute(Global.class));
            case ACCESS -> variables[inst.id()] = variable(inst.arg(0));
            case READ -> read(inst);
            case WRITE -> {
                write(inst.arg(0), inst.arg(1));
                countPromptUse(inst.arg(1));
            }
            case EQUAL -> {
                countPromptUse(inst.arg(0));
                countPromptUse(inst.arg(1));
            }
            case UPDATE -> variable(inst.arg(0)).scattered = true;
            case IF, LOOP, SCOPE -> {
                for (Block inner : ((Construct) inst).blocks()) {
                    visit(inner);
                }
            }
            default -> {}
        }
    }

    private Variable global(Global global) {
        Variable variable = globals.get(global);
        if (variable == null) {
            variable = new Variable(global.name, global.type, global, path.getFirst(), 0);
            globals.put(global, variable);
        }
        return variable;
    }

    private void read(Inst read) {
        Variable variable = variable(read.arg(0));
        variable.touched = true;
        variable.scattered |=
                variable.depth >= path.size() || path.get(variable.depth) != variable.home;
        for (Value at = read.arg(0); at.is(Op.ACCESS); at = ((Inst) at).arg(0)) {
            Inst access = (Inst) at;
            variable.indexed |=
                    !(access.arg(1) instanceof Constant)
                            && pointee(access.arg(0)) instanceof ArrayType;
        }
        if (Data.isLarge(read.type())) {
            freshReads.add(read);
        }
    }

    private void write(Value pointer, Value value) {
        Variable variable = variable(pointer);
        boolean whole = !pointer.is(Op.ACCESS);
        if (whole && !variable.touched) {
            // Nothing older can be seen from this block on, so it may as well be declared here.
            variable.home = path.getLast();
            variable.depth = path.size() - 1;
        }
        variable.touched = true;
        variable.computed |= !(value instanceof Constant);
        variable.scattered |=
                variable.home != path.getLast() || (!whole && Data.isLarge(variable.type));
        for (Value at = pointer; at.is(Op.ACCESS); at = ((Inst) at).arg(0)) {
            variable.scattered |= !(((Inst) at).arg(1) instanceof Constant);
        }
    }

    private void countPromptUse(Value value) {
        if (freshReads.contains(value)) {
            promptUses[((Inst) value).id()]++;
        }
    }
}
