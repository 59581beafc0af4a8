package inga.opt;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Gives control flow its plainest shape.
 *
 * <p>Early exits, as {@code return} and {@code continue} leave them, become plain ifs: what follows
 * an {@code if} moves into the one arm that reaches it. Where an exit has to stay, as out of a
 * loop, it is in the first arm of an {@code if} whose second arm is empty.
 */
public final class StraightenExits extends Rewriter {
    /** The deepest that moving code into arms may nest it. */
    private static final int MAX_DEPTH = 48;

    /** For each construct that is dissolved, the one whose early exits lead out of it. */
    private final Map<Construct, Construct> roots;

    private StraightenExits(
            Function source, Simplifier simplifier, Map<Construct, Construct> roots) {
        super(source, simplifier);
        this.roots = roots;
    }

    /** Gives the function itself if it has that shape already. */
    public static Function run(Function function, Simplifier simplifier) {
        Map<Construct, Construct> roots = new HashMap<>();
        boolean changes = plan(function.body(), 0, roots);
        return changes ? new StraightenExits(function, simplifier, roots).run() : function;
    }

    private static boolean plan(Block block, int depth, Map<Construct, Construct> roots) {
        boolean changes = false;
        for (Inst inst : block.insts()) {
            if (inst instanceof Construct construct) {
                Set<Construct> region =
                        roots.containsKey(construct) ? Set.of() : region(construct, depth);
                for (Construct member : region) {
                    roots.put(member, construct);
                }
                changes |= !region.isEmpty() || isMisshapen(construct);
                for (Block inner : construct.blocks()) {
                    changes |= plan(inner, depth + 1 + region.size(), roots);
                }
            }
        }
        return changes;
    }

    private static boolean isMisshapen(Construct construct) {
        if (construct.op() != Op.IF) {
            return construct.op() == Op.LOOP && construct.body().terminator().op() != Op.REPEAT;
        }
        Block staying = LoopTest.stayingArm(construct);
        return construct.arg(0) instanceof Constant
                || (staying != null
                        && (staying == construct.body()
                                || staying.insts().size() > 1
                                || !construct.results().isEmpty()));
    }

    /** A construct and those that its early exits pass, if all can be dissolved; or nothing. */
    private static Set<Construct> region(Construct root, int depth) {
        if (root.op() == Op.LOOP) {
            return Set.of();
        }
        Set<Construct> region = new HashSet<>();
        List<Construct> work = new ArrayList<>();
        region.add(root);
        work.add(root);
        while (!work.isEmpty()) {
            Construct target = work.removeLast();
            if (target.op() == Op.LOOP
                    || depth + region.size() > MAX_DEPTH
                    || (target.exits().size() > 1 && !endsAt(target, root))) {
                return Set.of();
            }
            for (Inst exit : target.exits()) {
                for (Construct passed = owner(exit); region.add(passed); passed = owner(passed)) {
                    work.add(passed);
                }
            }
        }
        return region.size() > 1 ? region : Set.of();
    }

    /** Whether nothing but exits lies between the end of a construct and that of the root. */
    private static boolean endsAt(Construct construct, Construct root) {
        for (Construct at = construct; at != root; ) {
            List<Inst> insts = at.block().insts();
            Inst last = insts.getLast();
            if (last.op() != Op.EXIT
                    || insts.get(insts.size() - 2) != at
                    || last.target().op() == Op.LOOP
                    || last.target().depth() < root.depth()) {
                return false;
            }
            at = last.target();
        }
        return true;
    }

    private static Construct owner(Inst inst) {
        return Objects.requireNonNull(inst.block().owner());
    }

    @Override
    protected void visit(Inst inst) {
        if (!(inst instanceof Construct root) || roots.get(root) != root) {
            super.visit(inst);
            return;
        }
        Construct scope = b.beginScope();
        dissolve(root, root, scope);
        end(root);
    }

    /**
     * Copies a construct and what follows it in the root; what reaches the root's end exits out.
     */
    private void dissolve(Construct old, Construct root, Construct out) {
        Value condition = old.op() == Op.IF ? get(old.arg(0)) : Constant.TRUE;
        if (condition instanceof Constant constant) {
            follow(old.blocks().get(constant.isZero() ? 1 : 0), 0, root, out);
            return;
        }
        Construct branch = b.begin(Op.IF, old.imm(), new Value[] {condition});
        follow(old.body(), 0, root, branch);
        b.beginElse();
        follow(old.blocks().get(1), 0, root, branch);
        b.exit(out, b.end());
    }

    private void follow(Block block, int start, Construct root, Construct out) {
        List<Inst> insts = block.insts();
        for (int i = start; i < insts.size() && b.isReachable(); i++) {
            Inst inst = insts.get(i);
            b.at(inst.span());
            if (inst instanceof Construct inner && roots.get(inner) == root) {
                dissolve(inner, root, out);
            } else if (inst.op() != Op.EXIT || roots.get(inst.target()) != root) {
                visit(inst);
            } else if (inst.target() == root) {
                b.exit(out, send(inst, root.results()));
            } else {
                Construct left = inst.target();
                receive(left.results(), send(inst, left.results()));
                follow(left.block(), left.block().insts().indexOf(left) + 1, root, out);
            }
        }
    }

    @Override
    protected void visitIf(Construct old) {
        Block staying = LoopTest.stayingArm(old);
        Value condition = get(old.arg(0));
        if (staying == null || condition instanceof Constant) {
            super.visitIf(old);
            return;
        }
        boolean staysFirst = staying == old.body();
        b.begin(Op.IF, old.imm(), new Value[] {staysFirst ? b.op(Op.NOT, condition) : condition});
        visit(old.blocks().get(staysFirst ? 1 : 0));
        b.end();
        visitAsScope(old, staying);
    }
}
