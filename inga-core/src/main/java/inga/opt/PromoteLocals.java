package inga.opt;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.opt.LocalWords.Word;

import java.util.ArrayList;
import java.util.List;

/**
 * Turns the words of local memories into SSA values. A construct gets a result, and a loop a
 * parameter, for each word that it writes and that may be read afterwards.
 */
public final class PromoteLocals extends Rewriter {
    private record Change(Word word, Value before) {}

    private final LocalWords words;

    /** What to undo at the end of each open block. */
    private final List<Change> changes = new ArrayList<>();

    private PromoteLocals(Function source, Simplifier simplifier, LocalWords words) {
        super(source, simplifier);
        this.words = words;
    }

    /** Promotes the locals whose indices are all constant; gives the function itself if none is. */
    public static Function run(Function function, Simplifier simplifier) {
        return run(function, simplifier, 0);
    }

    /** Also promotes the locals of up to some size whose indices vary, by way of selects. */
    public static Function run(Function function, Simplifier simplifier, int maxIndexedWords) {
        LocalWords words = new LocalWords(function, maxIndexedWords);
        return words.isEmpty() ? function : new PromoteLocals(function, simplifier, words).run();
    }

    @Override
    protected void visit(Block block) {
        int mark = changes.size();
        super.visit(block);
        while (changes.size() > mark) {
            Change change = changes.removeLast();
            change.word.value = change.before;
        }
    }

    @Override
    protected void visit(Inst inst) {
        if (!words.isPromoted(inst)) {
            super.visit(inst);
        } else if (inst.op() == Op.LOAD) {
            Value value = Constant.zero(inst.type());
            for (Word word : words.touchedBy(inst)) {
                value = choose(touches(inst, word), word.value, value);
            }
            set(inst, value);
        } else if (inst.op() == Op.STORE) {
            for (Word word : words.touchedBy(inst)) {
                assign(word, choose(touches(inst, word), get(inst.arg(3)), word.value));
            }
        }
    }

    private Value touches(Inst access, Word word) {
        Value guard = get(access.arg(2));
        if (access.arg(1) instanceof Constant) {
            return guard;
        }
        Value index = get(access.arg(1));
        Value here = b.op(Op.IEQ, index, Constant.i32(word.index));
        boolean implied =
                guard instanceof Inst test
                        && test.op() == Op.ULT
                        && test.arg(0) == index
                        && test.arg(1) instanceof Constant limit
                        && word.index < limit.bits();
        return implied ? here : b.op(Op.AND, here, guard);
    }

    private Value choose(Value condition, Value then, Value otherwise) {
        return condition.equals(Constant.TRUE) ? then : b.op(Op.SELECT, condition, then, otherwise);
    }

    private void assign(Word word, Value value) {
        changes.add(new Change(word, word.value));
        word.value = value;
    }

    @Override
    protected List<Value> send(Inst jump, List<Param> receivers) {
        List<Value> values = super.send(jump, receivers);
        for (Word word : words.carriedWith(receivers)) {
            values.add(word.value);
        }
        return values;
    }

    @Override
    protected void receive(List<Param> receivers, List<Value> values) {
        super.receive(receivers, values);
        int next = receivers.size();
        for (Word word : words.carriedWith(receivers)) {
            assign(word, values.get(next++));
        }
    }
}
