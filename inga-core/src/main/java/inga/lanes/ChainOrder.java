package inga.lanes;

import inga.ir.Block;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.opt.Uniformity;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/**
 * Orders a block so that one chain of arithmetic is finished before the next is begun. Scalarized
 * code goes through all components at each step, which with interleaving is more than registers
 * hold. An instruction moves up only if it is the last to use a value, so no more is ever live.
 */
final class ChainOrder {
    private final Uniformity uniformity;
    private final int[] usesLeft;
    private final boolean[] waiting;

    /** By id, the waiting instructions that use a value. */
    private final @Nullable User[] users;

    private record User(Inst inst, @Nullable User next) {}

    ChainOrder(Function kernel, Uniformity uniformity) {
        this.uniformity = uniformity;
        usesLeft = kernel.useCounts();
        waiting = new boolean[usesLeft.length];
        users = new User[usesLeft.length];
    }

    /** The instructions of a block. Nothing moves past a construct. */
    List<Inst> of(Block block) {
        List<Inst> insts = block.insts();
        List<Inst> order = new ArrayList<>(insts.size());
        int start = 0;
        for (int i = 0; i < insts.size(); i++) {
            if (insts.get(i) instanceof Construct || i == insts.size() - 1) {
                arrange(insts.subList(start, i + 1), order);
                start = i + 1;
            }
        }
        return order;
    }

    private void arrange(List<Inst> run, List<Inst> order) {
        for (Inst inst : run) {
            waiting[inst.id()] = true;
            for (int i = 0; inst.isPure() && inst.op() != Op.LOAD && i < inst.argCount(); i++) {
                if (inst.arg(i) instanceof Definition operand && waiting[operand.id()]) {
                    users[operand.id()] = new User(inst, users[operand.id()]);
                }
            }
        }
        List<Inst> candidates = new ArrayList<>();
        for (Inst inst : run) {
            if (waiting[inst.id()]) {
                take(inst, order, candidates);
            }
            while (!candidates.isEmpty()) {
                Inst next = candidates.removeLast();
                if (waiting[next.id()] && isFree(next)) {
                    take(next, order, candidates);
                }
            }
        }
    }

    private void take(Inst inst, List<Inst> order, List<Inst> candidates) {
        waiting[inst.id()] = false;
        order.add(inst);
        for (Value arg : inst.args()) {
            if (arg instanceof Definition operand && --usesLeft[operand.id()] == 1) {
                offerUsers(operand, candidates);
            }
        }
        offerUsers(inst, candidates);
    }

    private void offerUsers(Definition value, List<Inst> candidates) {
        for (User user = users[value.id()]; user != null; user = user.next()) {
            candidates.add(user.inst());
        }
    }

    /** Whether an instruction can run now, in the registers of an operand that ends there. */
    private boolean isFree(Inst inst) {
        boolean ends = false;
        for (Value arg : inst.args()) {
            if (arg instanceof Definition operand) {
                if (waiting[operand.id()]) {
                    return false;
                }
                int own = 0;
                for (Value other : inst.args()) {
                    own += other == arg ? 1 : 0;
                }
                ends |= usesLeft[operand.id()] == own && uniformity.isVarying(operand);
            }
        }
        return ends;
    }
}
