package inga.ir;

import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks a function's structure, that values are visible where used, their types, and its level.
 */
public final class Validator {
    /** Says what is wrong with an instruction. */
    public static final class Fault extends IllegalStateException {
        private static final long serialVersionUID = 1;

        private final transient @Nullable Inst inst;

        Fault(@Nullable Inst inst, String message) {
            super(inst == null ? message : inst.op() + " " + message);
            this.inst = inst;
        }

        public @Nullable Inst inst() {
            return inst;
        }
    }

    private final Function function;
    private final Op.Level level;

    /** By id, the definitions that the current instruction may use. */
    private final @Nullable Definition[] visible;

    /** By id of each construct around the current instruction, how many of its exits were seen. */
    private final int[] exitsSeen;

    private final Set<Construct> enclosing = new HashSet<>();

    private Validator(Function function, Op.Level level) {
        this.function = function;
        this.level = level;
        visible = new Definition[function.valueCount()];
        exitsSeen = new int[function.valueCount()];
    }

    /**
     * Checks a function that may have the ops of a level and of those below it. The lane form may
     * have any op, and only its structure is checked.
     *
     * @throws Fault at the first thing that is wrong
     */
    public static void check(Function function, Op.Level level) {
        new Validator(function, level).block(function.body(), function.params());
    }

    /** Checks all functions, and that they refer only to what the program lists. */
    public static void check(Program program) {
        Set<Object> listed = new HashSet<>(program.globals());
        for (Function function : program.functions()) {
            check(function, Op.Level.HIGH);
            for (Inst inst : function.instructions()) {
                if (inst.op() == Op.CALL || inst.op() == Op.GLOBAL) {
                    require(
                            listed.contains(inst.attribute()),
                            inst,
                            "names something that is not listed before");
                }
            }
            listed.add(function);
        }
        require(listed.contains(program.entry()), null, "the entry is not among the functions");
    }

    /** Checks an instruction that is about to be built, and is no jump or construct. */
    public static void check(Op op, Type type, int imm, @Nullable Object attribute, Value[] args) {
        Inst inst = new Inst(op, type, args, imm, attribute, null, 0, new Block(null, 0));
        new TypeCheck(inst, Op.Level.HIGH).run();
    }

    static void require(boolean holds, @Nullable Inst inst, String message) {
        if (!holds) {
            throw new Fault(inst, message);
        }
    }

    private void block(Block block, List<Param> params) {
        require(!block.insts().isEmpty(), block.owner(), "has an empty block");
        List<Definition> defined = new ArrayList<>();
        define(params, block, block.owner(), defined);
        for (Inst inst : block.insts()) {
            boolean last = inst == block.terminator();
            require(inst.op().isTerminator() || !last, inst, "ends a block");
            require(!inst.op().isTerminator() || last, inst, "does not end its block");
            instruction(inst);
            if (inst instanceof Construct construct) {
                construct(construct);
                define(construct.results(), block, inst, defined);
            }
            define(List.of(inst), block, inst, defined);
        }
        for (Definition definition : defined) {
            visible[definition.id()] = null;
        }
    }

    private void define(
            List<? extends Definition> definitions,
            Block block,
            @Nullable Inst by,
            List<Definition> defined) {
        for (Definition definition : definitions) {
            require(definition.block() == block, by, "defines a value of another block");
            require(isOfLevel(definition.type()), by, "gives a " + definition.type());
            visible[definition.id()] = definition;
            defined.add(definition);
        }
    }

    private void instruction(Inst inst) {
        for (Value arg : inst.args) {
            require(isVisible(arg), inst, "uses a value that is not visible");
            require(
                    arg.type() != SpecialType.VOID && isOfLevel(arg.type()),
                    inst,
                    "takes a " + arg.type());
        }
        switch (inst.op()) {
            case IF, LOOP, SCOPE -> require(inst instanceof Construct, inst, "has no block");
            case EXIT -> {
                Construct target = inst.target();
                require(enclosing.contains(target), inst, "is outside its target");
                int index = exitsSeen[target.id()]++;
                List<Inst> exits = target.exits();
                require(
                        index < exits.size() && exits.get(index) == inst,
                        inst,
                        "is not listed by its target");
                passes(inst, target.results());
            }
            case REPEAT -> {
                Construct owner = inst.block().owner();
                require(
                        owner == inst.target() && owner.op() == Op.LOOP,
                        inst,
                        "does not end a loop's body");
                passes(inst, inst.target().params());
            }
            case RETURN -> {
                Type given = inst.argCount() == 0 ? SpecialType.VOID : inst.arg(0).type();
                require(
                        inst.argCount() <= 1 && given.equals(function.returnType()),
                        inst,
                        "does not give a " + function.returnType());
            }
            default -> {}
        }
        if (level != Op.Level.LANES) {
            Op.Level own = inst.op().level();
            require(
                    own != Op.Level.LANES && own.compareTo(level) >= 0,
                    inst,
                    "is not allowed at the level " + level);
            new TypeCheck(inst, level).run();
        }
    }

    private void construct(Construct construct) {
        int blocks = construct.op() == Op.IF ? 2 : 1;
        require(construct.blocks().size() == blocks, construct, "has a wrong number of blocks");
        if (construct.op() == Op.LOOP) {
            passes(construct, construct.params());
        }
        enclosing.add(construct);
        for (Block block : construct.blocks()) {
            require(block.owner() == construct, construct, "does not own its block");
            block(block, construct.params());
        }
        enclosing.remove(construct);
        require(
                exitsSeen[construct.id()] == construct.exits().size(),
                construct,
                "lists an exit that it does not hold");
    }

    private static void passes(Inst jump, List<Param> receivers) {
        require(
                jump.argCount() == receivers.size(),
                jump,
                "must pass " + receivers.size() + " values");
        for (Param receiver : receivers) {
            Type given = jump.arg(receiver.index()).type();
            require(
                    given.equals(receiver.type()),
                    jump,
                    "passes a " + given + " for a " + receiver.type());
        }
    }

    private boolean isVisible(Value value) {
        return !(value instanceof Definition definition)
                || (definition.id() < visible.length && visible[definition.id()] == definition);
    }

    private boolean isOfLevel(Type type) {
        if (type instanceof SpecialType) {
            return type != SpecialType.POISON;
        }
        return level == Op.Level.HIGH
                || level == Op.Level.LANES
                || (type instanceof ScalarType scalar && scalar.lowered() == scalar);
    }
}
