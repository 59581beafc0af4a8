package inga.emit;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Program;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.SpecialType;

import java.util.List;

/**
 * Draws a program for Graphviz: a box for each function and each block, a solid edge for each
 * operand, and a dashed one for each jump.
 */
public final class Graph {
    private final StringBuilder nodes = new StringBuilder();
    private final StringBuilder edges = new StringBuilder();
    private int clusters;
    private String prefix = "";

    private Graph() {}

    public static String draw(Program program) {
        Graph graph = new Graph();
        for (Function function : program.functions()) {
            graph.prefix = "f" + graph.clusters + "_";
            graph.block(function.name(), function.params(), function.body());
        }
        return "digraph shader {\nnode [shape=box, fontname=monospace];\n"
                + graph.nodes
                + graph.edges
                + "}\n";
    }

    private void block(String title, List<Param> params, Block block) {
        nodes.append("subgraph cluster_" + clusters++ + " {\nlabel=" + quote(title) + ";\n");
        for (Param param : params) {
            node(param, "parameter " + param.index());
        }
        for (Inst inst : block.insts()) {
            instruction(inst);
        }
        nodes.append("}\n");
    }

    private void instruction(Inst inst) {
        StringBuilder label = new StringBuilder(inst.op().toString());
        if (inst.imm() != 0 || inst.op() == Op.EXTRACT) {
            label.append('.').append(inst.imm());
        }
        if (inst.attribute() instanceof Construct target) {
            edge(inst, target, " [style=dashed, constraint=false]");
        } else if (inst.attribute() != null) {
            label.append(' ').append(inst.attribute());
        }
        for (Value arg : inst.args()) {
            label.append(' ').append(operand(arg));
            if (arg instanceof Definition from) {
                edge(from, inst, "");
            }
        }
        node(inst, label.toString());
        if (inst instanceof Construct construct) {
            for (Block inner : construct.blocks()) {
                String role =
                        inst.op() != Op.IF
                                ? " body"
                                : inner == construct.body() ? " then" : " else";
                block(inst + role, construct.params(), inner);
            }
            for (Param result : construct.results()) {
                node(result, "result " + result.index());
                edge(inst, result, "");
            }
        }
    }

    private static String operand(Value value) {
        if (!(value instanceof Constant constant)) {
            return value.toString();
        }
        if (!constant.isSplat() || !value.type().isPrimitive()) {
            return value.type() + "(...)";
        }
        ScalarType type = value.type().scalar();
        if (type.isFloat()) {
            return type == ScalarType.F64
                    ? Double.toString(constant.asDouble())
                    : Float.toString((float) constant.asDouble());
        }
        return type.isSigned()
                ? Long.toString(constant.signed())
                : Long.toUnsignedString(constant.bits());
    }

    private void node(Definition value, String text) {
        String label =
                value
                        + (value.type() == SpecialType.VOID ? " " : ": " + value.type() + " = ")
                        + text;
        nodes.append(prefix + value.id() + " [label=" + quote(label) + "];\n");
    }

    private void edge(Definition from, Definition to, String style) {
        edges.append(prefix + from.id() + " -> " + prefix + to.id() + style + ";\n");
    }

    /** Graphviz expands both backslashes and HTML entities in a label. */
    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"', '\\' -> quoted.append('\\').append(c);
                case '&' -> quoted.append("&amp;");
                default -> quoted.append(Character.isISOControl(c) ? ' ' : c);
            }
        }
        return quoted.append('"').toString();
    }
}
