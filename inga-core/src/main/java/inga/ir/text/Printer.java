package inga.ir.text;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Inst;
import inga.ir.Lookup;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Program;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.types.SpecialType;

import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Writes the text form, with values and labels numbered in the order in which they appear. */
public final class Printer {
    private final Names names = new Names();
    private final StringBuilder out = new StringBuilder();
    private final Map<Definition, String> values = new HashMap<>();
    private final Map<Construct, String> labels = new HashMap<>();
    private final @Nullable Inst marked;

    private Printer(@Nullable Inst marked) {
        this.marked = marked;
    }

    public static String print(Function function) {
        return print(function, null);
    }

    /** Prints a function with a comment that points at one instruction. */
    public static String print(Function function, @Nullable Inst marked) {
        Printer printer = new Printer(marked);
        printer.function(function);
        return (printer.names.declarations() + printer.out).stripLeading();
    }

    public static String print(Program program) {
        Printer printer = new Printer(null);
        for (Global global : program.globals()) {
            printer.names.of(global);
        }
        for (Function function : program.functions()) {
            printer.function(function);
        }
        return printer.header(program) + printer.names.declarations() + printer.out;
    }

    private String header(Program program) {
        StringJoiner header = new StringJoiner(" ", "program ", "\n");
        header.add(Names.word(program.stage())).add(name(program.entry()));
        for (int size : program.workgroupSize()) {
            header.add(Integer.toString(size));
        }
        if (program.exact()) {
            header.add("exact");
        }
        if (program.originUpperLeft()) {
            header.add("origin_upper_left");
        }
        return header.toString();
    }

    private void function(Function function) {
        values.clear();
        labels.clear();
        StringJoiner params = new StringJoiner(", ", "(", ")");
        for (Param param : function.params()) {
            params.add(name(param) + ": " + names.of(param.type()));
        }
        out.append("\nfunc ").append(name(function)).append(params);
        if (function.returnType() != SpecialType.VOID) {
            out.append(" -> ").append(names.of(function.returnType()));
        }
        out.append(" {\n");
        block(function.body(), "  ");
        out.append("}\n");
    }

    private void block(Block block, String indent) {
        for (Inst inst : block.insts()) {
            if (inst instanceof Construct construct) {
                out.append(indent);
                construct(construct, indent);
            } else if (!isImplied(inst) || inst == marked) {
                out.append(indent);
                instruction(inst);
            }
        }
    }

    /** Whether this is what falling out of an arm or a scope does anyway. */
    private static boolean isImplied(Inst inst) {
        return inst.op() == Op.EXIT
                && inst.argCount() == 0
                && inst.target() == inst.block().owner()
                && inst.target().op() != Op.LOOP;
    }

    private void instruction(Inst inst) {
        if (inst.type() != SpecialType.VOID) {
            out.append(name(inst));
            if (!inst.op().signature().infersResult() && inst.type() != SpecialType.MEMORY) {
                out.append(": ").append(names.of(inst.type()));
            }
            out.append(" = ");
        }
        opcode(inst);
        if (inst.op() == Op.EXIT && inst.target() != inst.block().owner()) {
            out.append(' ').append(label(inst.target()));
        } else if (inst.attribute() != null && !inst.op().isTerminator()) {
            out.append(' ').append(attribute(inst.attribute()));
        }
        operands(inst);
        endLine(inst);
    }

    private void construct(Construct construct, String indent) {
        List<Param> results = construct.results();
        for (int i = 0; i < results.size(); i++) {
            out.append(name(results.get(i))).append(i + 1 < results.size() ? ", " : " = ");
        }
        opcode(construct);
        for (Inst exit : construct.exits()) {
            if (exit.block().owner() != construct) {
                out.append(' ').append(label(construct));
                break;
            }
        }
        if (construct.params().isEmpty()) {
            operands(construct);
        }
        for (Param param : construct.params()) {
            out.append(param.index() == 0 ? " " : ", ").append(name(param));
            out.append(" = ").append(name(construct.arg(param.index())));
        }
        out.append(" {");
        endLine(construct);
        block(construct.body(), indent + "  ");
        Block last = construct.blocks().getLast();
        if (last != construct.body() && !isImplied(last.insts().getFirst())) {
            out.append(indent).append("} else {\n");
            block(last, indent + "  ");
        }
        out.append(indent).append("}\n");
    }

    private void opcode(Inst inst) {
        out.append(inst.op());
        if (inst.imm() != 0 || inst.op() == Op.ARGUMENT || inst.op() == Op.EXTRACT) {
            out.append(" #").append(inst.imm());
        }
    }

    private void operands(Inst inst) {
        for (int i = 0; i < inst.argCount(); i++) {
            out.append(i == 0 ? " " : ", ").append(name(inst.arg(i)));
        }
    }

    private void endLine(Inst inst) {
        out.append(inst == marked ? "  // <-- here\n" : "\n");
    }

    private String attribute(Object attribute) {
        return switch (attribute) {
            case Memory memory -> names.of(memory);
            case Global global -> names.of(global);
            case Function function -> name(function);
            case Enum<?> constant -> "<" + Names.word(constant) + ">";
            case Lookup lookup ->
                    "<"
                            + Names.word(lookup.kind())
                            + (lookup.projective() ? " projective" : "")
                            + (lookup.offset() ? " offset>" : ">");
            case Subgroup subgroup ->
                    "<"
                            + Names.word(subgroup.kind())
                            + (subgroup.combine() == null ? "" : " " + subgroup.combine())
                            + (subgroup.cluster() == 0 ? ">" : " " + subgroup.cluster() + ">");
            default -> "<" + Names.clean(attribute.toString()) + ">";
        };
    }

    private String name(Function function) {
        return names.unique(function, "&", function.name());
    }

    private String name(Value value) {
        return value instanceof Definition definition
                ? number(values, definition, "%")
                : names.of((Constant) value);
    }

    private String label(Construct construct) {
        return number(labels, construct, "^");
    }

    private static <T> String number(Map<T, String> numbered, T item, String sigil) {
        String name = numbered.get(item);
        if (name == null) {
            name = sigil + numbered.size();
            numbered.put(item, name);
        }
        return name;
    }
}
