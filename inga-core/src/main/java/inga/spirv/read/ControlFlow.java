package inga.spirv.read;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Op;
import inga.ir.Value;
import inga.spirv.Instruction;
import inga.spirv.Opcode;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Turns the blocks of a function into the IR's tree. A branch to a merge block, a continue target,
 * a loop's header or the next case becomes an exit; any other goes on in place.
 */
final class ControlFlow {
    /** The specification's limit on the nesting of constructs. */
    private static final int MAX_NESTING = 1023;

    private final Builder b;
    private final Graph graph;
    private final Body body;
    private int nesting;

    ControlFlow(Frame frame, Graph graph) {
        this.b = frame.b;
        this.graph = graph;
        body = new Body(frame, graph);
    }

    void build() {
        run(graph.entry);
    }

    /** Goes to a block, and builds all that follows until an exit. */
    private void run(Graph.@Nullable Node start) {
        Graph.Node node = start;
        while (node != null && b.isReachable()) {
            if (node.exit != null) {
                b.exit(node.exit, List.of());
                return;
            }
            node = node.isLoopHeader() ? loop(node) : block(node);
        }
    }

    /** Builds a block with the selection that it heads, and gives the block that comes next. */
    private Graph.@Nullable Node block(Graph.Node node) {
        if (node.visited) {
            throw node.label.fault("the branches to this block are not structured");
        }
        node.visited = true;
        body.read(node);
        Step s = body.step(node.last);
        Graph.Node merge =
                node.merge == null || node.isLoopHeader() ? null : graph.target(node.merge, 0);
        switch (s.opcode) {
            case Opcode.OpBranch -> {
                return graph.target(s.in, 0);
            }
            case Opcode.OpBranchConditional -> {
                return branch(s, merge);
            }
            case Opcode.OpSwitch -> {
                select(s, merge);
                return merge;
            }
            case Opcode.OpKill, Opcode.OpTerminateInvocation -> {
                body.fragmentOnly(s);
                b.terminate(Op.DISCARD);
            }
            case Opcode.OpReturnValue ->
                    b.terminate(Op.RETURN, s.arg(0, b.function().returnType()));
            // What is said to be unreachable must still be safe to reach.
            default -> b.finish();
        }
        return null;
    }

    private Graph.@Nullable Node branch(Step s, Graph.@Nullable Node merge) {
        Value condition = s.arg(0, ScalarType.BOOL);
        Graph.Node yes = graph.target(s.in, 1);
        Graph.Node no = graph.target(s.in, 2);
        if (merge == null && yes == no) {
            return yes;
        }
        if (merge == null && (yes.exit != null || no.exit != null)) {
            // Of two exits, the one to the inner construct may turn out not to be needed.
            boolean leavesIfTrue =
                    no.exit == null || (yes.exit != null && yes.exit.id() < no.exit.id());
            Graph.Node left = leavesIfTrue ? yes : no;
            b.exitIf(
                    leavesIfTrue ? condition : s.op(Op.NOT, condition),
                    Objects.requireNonNull(left.exit),
                    List.of());
            return leavesIfTrue ? no : yes;
        }
        Construct outer = enter(s.in, merge, b.beginIf(yes == no ? Constant.TRUE : condition));
        run(yes);
        b.beginElse();
        run(yes == no ? null : no);
        leave(merge, outer);
        return merge;
    }

    private Graph.Node loop(Graph.Node header) {
        Instruction in = Objects.requireNonNull(header.merge);
        Graph.Node merge = graph.target(in, 0);
        Graph.Node continuing = graph.target(in, 1);
        body.step(in);
        Construct afterLoop = enter(in, merge, b.beginLoop(List.of()));
        header.exit = b.beginScope();

        // The test stays outside the scope that "continue" leaves, where the optimizer looks for
        // it.
        Graph.Node node = header;
        boolean atHeader = true;
        while (node != null
                && (atHeader || (node.exit == null && node.merge == null))
                && isTest(node, merge, continuing)) {
            node = block(node);
            atHeader = false;
        }
        boolean separate = continuing != header;
        Construct outer = separate ? open(continuing, b.beginScope()) : null;
        run(atHeader ? block(header) : node);
        if (separate) {
            continuing.exit = outer;
            b.end();
            run(continuing);
        }
        header.exit = null;
        b.end();
        leave(merge, afterLoop);
        return merge;
    }

    /** Whether a block has at most one way on within its loop, and does not "continue". */
    private boolean isTest(Graph.Node node, Graph.Node merge, Graph.Node continuing) {
        if (node.last.opcode() == Opcode.OpBranch) {
            return graph.target(node.last, 0) != continuing;
        }
        if (node.last.opcode() != Opcode.OpBranchConditional) {
            return false;
        }
        Graph.Node yes = graph.target(node.last, 1);
        Graph.Node no = graph.target(node.last, 2);
        return (yes == merge || no == merge) && yes != continuing && no != continuing;
    }

    /**
     * A switch is a flat run of ifs in one scope. A case runs if one of its literals matches, or if
     * the case before it ran and fell through.
     */
    private void select(Step s, Graph.@Nullable Node merge) {
        Map<Graph.Node, Value> matches = matches(s);
        Construct outer = enter(s.in, merge, b.beginScope());
        if (merge != null) {
            matches.remove(merge);
        }
        Map<Graph.Node, Graph.Node> fallsTo = new HashMap<>();
        for (Graph.Node first : matches.keySet()) {
            Graph.Node next = fallThrough(first, matches.keySet());
            if (next != null) {
                fallsTo.put(first, next);
            }
        }
        Set<Graph.Node> fallenInto = new HashSet<>(fallsTo.values());
        int built = 0;
        for (Graph.Node first : matches.keySet()) {
            Value runs = Constant.FALSE;
            for (Graph.Node each = fallenInto.contains(first) ? null : first;
                    each != null;
                    each = fallsTo.get(each)) {
                s.require(++built <= matches.size(), "the cases are not structured");
                runs = either(runs, Objects.requireNonNull(matches.get(each)));
                Graph.Node next = fallsTo.get(each);
                open(next, b.beginIf(runs));
                run(each);
                open(next, null);
                b.end();
            }
        }
        s.require(built == matches.size(), "the cases are not structured");
        leave(merge, outer);
    }

    /** For each block that a switch names, whether the selector chooses it. */
    private Map<Graph.Node, Value> matches(Step s) {
        Value selector = s.index(0);
        int words = selector.type().scalar().bits() == 64 ? 2 : 1;
        Graph.Node otherwise = graph.target(s.in, 1);
        Map<Graph.Node, Value> matches = new LinkedHashMap<>();
        Value other = Constant.FALSE;
        for (int at = 2; at < s.count(); at += words + 1) {
            long literal = (long) s.word(at + words - 1) << 32 | Integer.toUnsignedLong(s.word(at));
            Graph.Node target = graph.target(s.in, at + words);
            if (target != otherwise) {
                Value match = s.op(Op.IEQ, selector, Constant.of(selector.type(), literal));
                matches.put(target, either(matches.getOrDefault(target, Constant.FALSE), match));
                other = either(other, match);
            }
        }
        matches.put(otherwise, s.op(Op.NOT, other));
        return matches;
    }

    /** The case that another one falls through to, if any. Nested constructs are stepped over. */
    private Graph.@Nullable Node fallThrough(Graph.Node first, Set<Graph.Node> cases) {
        Set<Graph.Node> seen = new HashSet<>();
        Deque<Graph.Node> pending = new ArrayDeque<>(List.of(first));
        while (!pending.isEmpty()) {
            Graph.Node node = pending.pop();
            if (node.exit != null || !seen.add(node)) {
                continue;
            }
            if (node != first && cases.contains(node)) {
                return node;
            }
            if (node.merge != null) {
                pending.push(graph.target(node.merge, 0));
            } else if (node.last.opcode() == Opcode.OpBranch) {
                pending.push(graph.target(node.last, 0));
            } else if (node.last.opcode() == Opcode.OpBranchConditional) {
                pending.push(graph.target(node.last, 1));
                pending.push(graph.target(node.last, 2));
            }
        }
        return null;
    }

    private Value either(Value a, Value c) {
        return a.equals(Constant.FALSE) ? c : b.op(Op.OR, a, c);
    }

    /** Notes a construct that was just begun, and gives what its merge block stood for before. */
    private @Nullable Construct enter(
            Instruction in, Graph.@Nullable Node merge, Construct construct) {
        if (++nesting > MAX_NESTING) {
            throw in.fault("constructs can be nested at most " + MAX_NESTING + " deep");
        }
        return open(merge, construct);
    }

    private void leave(Graph.@Nullable Node merge, @Nullable Construct outer) {
        nesting--;
        open(merge, outer);
        b.end();
    }

    /** Makes branches to a block leave a construct, and gives the one that they left before. */
    private static @Nullable Construct open(
            Graph.@Nullable Node node, @Nullable Construct construct) {
        if (node == null) {
            return null;
        }
        Construct before = node.exit;
        node.exit = construct;
        return before;
    }
}
