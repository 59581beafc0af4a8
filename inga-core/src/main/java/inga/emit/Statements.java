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
import inga.types.ArrayType;
import inga.types.PointerType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Writes one function. A construct that is left early becomes a loop that runs once, and an exit
 * through several loops sets a flag that is tested after each.
 */
final class Statements {
    private static final String INDENT = "    ";

    /** A loop of the text. */
    private static final class Frame {
        final Construct construct;

        /** The scope that {@code continue} leaves. */
        final @Nullable Inst continued;

        /** The constructs further out that something in this one leaves. */
        final Set<Construct> passing = new LinkedHashSet<>();

        Frame(Construct construct, @Nullable Inst continued) {
            this.construct = construct;
            this.continued = continued;
        }
    }

    private final Function function;
    private final Output out;
    private final Types types;
    private final Loops loops;
    private final Schedule schedule;
    private final Expressions values;
    private final List<String> lines = new ArrayList<>();
    private final List<Frame> frames = new ArrayList<>();
    private final Map<Construct, String> flags = new HashMap<>();
    private String indent = "";
    private int temporaries;

    Statements(Translator program, Function function) {
        this.function = function;
        out = program.out;
        types = program.types;
        loops = new Loops(function);
        schedule = new Schedule(function, program.pureFunctions, loops);
        values = new Expressions(program, function, schedule);
    }

    String write(String name) {
        int scope = out.names.enter();
        out.at(function.body().insts().getFirst().span());
        StringJoiner parameters = new StringJoiner(", ", "(", ") {");
        for (Param param : function.params()) {
            String own =
                    values.name(param, param.name() == null ? "p" + param.index() : param.name());
            parameters.add(
                    param.type() instanceof PointerType pointer
                            ? "inout " + types.declare(pointer.pointee(), own)
                            : types.declare(param.type(), own));
        }
        types.requireWhole(function.returnType());
        line(types.name(function.returnType()) + " " + name + parameters);
        nested(schedule.statements(function.body()));
        if (function.returnType() != SpecialType.VOID && !returns(function.body())) {
            // Never reached, but Skia cannot always tell.
            line(INDENT + "return " + types.constant(Constant.zero(function.returnType())) + ";");
        }
        line("}");
        out.names.leave(scope);
        StringBuilder text = new StringBuilder();
        for (String line : lines) {
            text.append(line).append(line.isEmpty() ? "" : "\n");
        }
        return text.toString();
    }

    private static boolean returns(Block block) {
        List<Inst> insts = block.insts();
        return block.terminator().op() == Op.RETURN
                || (block.terminator().op() == Op.UNREACHABLE
                        && insts.size() > 1
                        && insts.get(insts.size() - 2) instanceof Construct branch
                        && branch.op() == Op.IF
                        && returns(branch.body())
                        && returns(branch.blocks().getLast()));
    }

    private void line(String text) {
        lines.add(indent + text);
    }

    private void nested(List<Inst> statements) {
        int scope = open();
        sequence(statements);
        close(scope);
    }

    private int open() {
        indent += INDENT;
        return out.names.enter();
    }

    private void close(int scope) {
        out.names.leave(scope);
        indent = indent.substring(INDENT.length());
    }

    private void sequence(List<Inst> statements) {
        int next = 0;
        while (next < statements.size()) {
            Inst inst = statements.get(next++);
            out.at(inst.span());
            if (inst.op() != Op.VAR) {
                statement(inst);
                continue;
            }
            Type type = ((PointerType) inst.type()).pointee();
            Inst first = next < statements.size() ? statements.get(next) : inst;
            // A value that is older than the variable cannot depend on it.
            boolean starts =
                    first.op() == Op.WRITE
                            && first.arg(0) == inst
                            && !(first.arg(1) instanceof Definition value
                                    && value.id() > inst.id());
            next += starts ? 1 : 0;
            Value value = starts ? first.arg(1) : Constant.zero(type);
            String wanted = inst.attribute() instanceof String given ? given : "v";
            if (isZeroArray(value)) {
                String name = values.name(inst, wanted);
                line(types.declare(type, name) + ";");
                clear(name, type);
            } else if (next < statements.size() && loops.owns(statements.get(next), inst)) {
                int scope = out.names.enter();
                construct(
                        (Construct) statements.get(next++),
                        declaration(inst, wanted, type, values.code(value)));
                out.names.leave(scope);
            } else {
                line(declaration(inst, wanted, type, values.code(value)) + ";");
            }
        }
    }

    private String declaration(Definition named, String wanted, Type type, Code value) {
        types.requireWhole(type);
        return types.declare(type, values.name(named, wanted)) + " = " + value;
    }

    private boolean isZeroArray(Value value) {
        return value instanceof Constant constant
                && constant.isZero()
                && types.hasArray(value.type());
    }

    /** Zeroes a variable part by part, as every version can. */
    private void clear(String place, Type type) {
        if (type instanceof ArrayType array) {
            String i = out.names.local("k");
            line(count(i, array.length()));
            int scope = open();
            clear(place + "[" + i + "]", array.element());
            close(scope);
            line("}");
        } else if (types.hasArray(type)) {
            for (int i = 0; i < type.length(); i++) {
                clear(place + types.selector(type, i), type.element(i));
            }
        } else {
            line(place + " = " + types.literal(Constant.zero(type)) + ";");
        }
    }

    private static String count(String counter, int trips) {
        return "for (int "
                + counter
                + " = 0; "
                + counter
                + " < "
                + trips
                + "; "
                + counter
                + "++) {";
    }

    private String temporary() {
        return "t" + temporaries++;
    }

    private void statement(Inst inst) {
        switch (inst.op()) {
            case IF, LOOP, SCOPE -> {
                if (schedule.isChoice(inst)) {
                    define(((Construct) inst).results().getFirst(), inst);
                } else {
                    construct((Construct) inst, "");
                }
            }
            case WRITE -> {
                if (isZeroArray(inst.arg(1))) {
                    clear(values.code(inst.arg(0)).text(), inst.arg(1).type());
                } else {
                    line(values.assignment(inst) + ";");
                }
            }
            case EXIT -> {
                assign(inst.target().results(), inst);
                if (!fallsOut(inst.block(), inst.target())) {
                    line(jump(inst.target(), true));
                }
            }
            case REPEAT -> assign(inst.target().params(), inst);
            case RETURN -> {
                if (inst.argCount() > 0) {
                    line("return " + values.code(inst.arg(0)) + ";");
                } else if (inst.block().owner() != null) {
                    line("return;");
                }
            }
            case DISCARD -> {
                out.require(Since.ANY_GLSL, "'discard'");
                line("discard;");
            }
            case UNREACHABLE -> {}
            default -> {
                if (schedule.isUsed(inst)) {
                    define(inst, inst);
                } else {
                    line(values.compute(inst) + ";");
                }
            }
        }
    }

    private void define(Definition value, Inst inst) {
        line(declaration(value, temporary(), value.type(), values.compute(inst)) + ";");
    }

    /** Gives a jump's values to their variables, as if all at once. */
    private void assign(List<Param> variables, Inst jump) {
        List<String> writes = new ArrayList<>();
        for (Param variable : variables) {
            Value value = jump.arg(variable.index());
            if (value == variable) {
                continue;
            }
            types.requireWhole(value.type());
            String text = values.code(value).text();
            if (jump.op() == Op.REPEAT && variables.size() > 1 && !(value instanceof Constant)) {
                String copy = out.names.local(temporary());
                line(types.declare(value.type(), copy) + " = " + text + ";");
                text = copy;
            }
            writes.add(values.code(variable) + " = " + text + ";");
        }
        for (String write : writes) {
            line(write);
        }
    }

    /** Whether running off the end of a block leaves a construct with nothing done on the way. */
    private static boolean fallsOut(Block block, Construct target) {
        Construct owner = Objects.requireNonNull(block.owner());
        if (owner.op() == Op.LOOP || owner == target) {
            return owner.op() != Op.LOOP;
        }
        List<Inst> outer = owner.block().insts();
        Inst last = outer.getLast();
        boolean silent =
                last.op() == Op.UNREACHABLE
                        || (last.op() == Op.EXIT
                                && last.argCount() == 0
                                && (last.target() == target
                                        || last.target() == last.block().owner()));
        return silent && outer.get(outer.size() - 2) == owner && fallsOut(owner.block(), target);
    }

    /** The statement that leaves a construct, or the innermost loop on the way to it. */
    private String jump(Construct target, boolean setsFlag) {
        Frame frame = frames.getLast();
        if (frame.continued == target) {
            return "continue;";
        }
        if (frame.construct != target) {
            frame.passing.add(target);
            if (!flags.containsKey(target)) {
                flags.put(target, out.names.global("leave"));
            }
            if (setsFlag) {
                line(flags.get(target) + " = true;");
            }
        }
        return "break;";
    }

    private void construct(Construct construct, String start) {
        for (Param result : construct.results()) {
            line(types.declare(result.type(), values.name(result, temporary())) + ";");
        }
        for (Param param : construct.params()) {
            line(
                    declaration(
                                    param,
                                    temporary(),
                                    param.type(),
                                    values.code(construct.arg(param.index())))
                            + ";");
        }
        int flagLine = lines.size();
        lines.add("");
        if (construct.op() == Op.LOOP) {
            loop(construct, start);
        } else if (!needsFrame(construct)) {
            contents(construct);
        } else {
            boolean hasDo = out.has(Since.ES3);
            line(hasDo ? "do {" : count(out.names.local("once"), 1));
            frames.add(new Frame(construct, null));
            int scope = open();
            contents(construct);
            close(scope);
            endFrame(hasDo ? "} while (false);" : "}");
        }
        if (flags.containsKey(construct)) {
            lines.set(flagLine, indent + "bool " + flags.get(construct) + " = false;");
        }
    }

    private boolean needsFrame(Construct construct) {
        if (!frames.isEmpty() && frames.getLast().continued == construct) {
            return false;
        }
        for (Inst exit : construct.exits()) {
            if (!fallsOut(exit.block(), construct)) {
                return true;
            }
        }
        return false;
    }

    private void endFrame(String closing) {
        line(closing);
        for (Construct target : frames.removeLast().passing) {
            line("if (" + flags.get(target) + ") " + jump(target, false));
        }
    }

    private void contents(Construct construct) {
        if (construct.op() == Op.SCOPE) {
            sequence(schedule.statements(construct.body()));
            return;
        }
        line("if (" + values.code(construct.arg(0)) + ") {");
        nested(schedule.statements(construct.body()));
        line("} else {");
        int size = lines.size();
        nested(schedule.statements(construct.blocks().getLast()));
        if (lines.size() == size) {
            lines.removeLast();
        }
        line("}");
    }

    private void loop(Construct loop, String start) {
        List<Inst> body = new ArrayList<>(schedule.statements(loop.body()));
        String test = "";
        String step = "";
        if (Loops.isTest(body.getFirst(), loop)) {
            test = values.negation(body.removeFirst().arg(0)).text();
        }
        Inst continued = null;
        if (body.getLast().op() == Op.REPEAT && loop.params().isEmpty()) {
            body.removeLast();
            if (!body.isEmpty() && isStep(body, loop)) {
                step = values.assignment(body.removeLast());
            }
            if (!body.isEmpty() && body.getLast().op() == Op.SCOPE) {
                continued = body.getLast();
            }
        }
        out.at(loop.span());
        if (!loops.isCounted(loop) || test.isEmpty() || step.isEmpty()) {
            out.require(Since.ES3, "a loop that does not count between constants");
        }
        line(
                start.isEmpty() && step.isEmpty()
                        ? "while (" + (test.isEmpty() ? "true" : test) + ") {"
                        : "for (" + start + "; " + test + "; " + step + ") {");
        frames.add(new Frame(loop, continued));
        nested(body);
        endFrame("}");
    }

    /**
     * Whether the last statement belongs in the header: it sets the counter, or follows a scope.
     */
    private boolean isStep(List<Inst> body, Construct loop) {
        Inst last = body.getLast();
        return last.op() == Op.WRITE
                && (loops.owns(loop, last.arg(0))
                        || (body.size() > 1 && body.get(body.size() - 2).op() == Op.SCOPE))
                && last.arg(1).type().isPrimitive()
                && schedule.usesOnlyOuterNames(last, loop);
    }
}
