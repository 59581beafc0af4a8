package inga.lower;

import static inga.types.ScalarType.F64;
import static inga.types.ScalarType.I32;
import static inga.types.ScalarType.I64;

import inga.ir.Atomic;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.lower.Pairs.Pair;
import inga.types.ScalarType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Splits each {@code i64} into two words, and each {@code f64} where it goes through memory or to
 * another lane.
 */
final class Split extends Rewriter {
    private final Pairs pairs = new Pairs(b);

    /** By id, the high word of each {@code i64}. The low word is what stands for it. */
    private final @Nullable Value[] highs;

    private Split(Function source, Simplifier simplifier) {
        super(source, simplifier);
        highs = new Value[source.valueCount()];
    }

    static Function run(Function function, Simplifier simplifier) {
        return new Split(function, simplifier).run();
    }

    @Override
    protected List<Value> send(Inst jump, List<Param> receivers) {
        List<Value> values = new ArrayList<>();
        for (Value arg : jump.args()) {
            if (arg.type() == I64) {
                values.add(words(arg).low());
                values.add(words(arg).high());
            } else {
                values.add(get(arg));
            }
        }
        return values;
    }

    @Override
    protected void receive(List<Param> receivers, List<Value> values) {
        int at = 0;
        for (Param receiver : receivers) {
            set(receiver, values.get(at++));
            if (receiver.type() == I64) {
                highs[receiver.id()] = values.get(at++);
            }
        }
    }

    @Override
    protected Value rewrite(Inst inst) {
        Op op = inst.op();
        if (op == Op.STORE && isWide(inst.arg(3).type())) {
            Pair words = words(inst.arg(3));
            b.store(get(inst.arg(0)), get(inst.arg(1)), get(inst.arg(2)), words.low());
            return b.emit(
                    op,
                    inst.type(),
                    4,
                    null,
                    get(inst.arg(0)),
                    nextIndex(inst),
                    get(inst.arg(2)),
                    words.high());
        }
        if (inst.type() == I64) {
            Pair result = toWords(inst);
            highs[inst.id()] = result.high();
            return result.low();
        }
        if (inst.type() == F64 && (!op.isEvaluable() || op == Op.BITCAST)) {
            return pairs.pack(F64, toWords(inst));
        }
        return inst.argCount() > 0 && inst.arg(0).type() == I64
                ? fromWords(op, inst.type().scalar(), inst)
                : super.rewrite(inst);
    }

    /** The words of an instruction's result. */
    private Pair toWords(Inst inst) {
        Op op = inst.op();
        Value x = inst.arg(0);
        return switch (op) {
            case LOAD -> load(inst);
            case ATOMIC -> update(inst);
            case SHUFFLE, QUAD_SWIZZLE ->
                    new Pair(move(inst, words(x).low()), move(inst, words(x).high()));
            case BITCAST -> words(x);
            case PACK_64 -> new Pair(get(x), get(inst.arg(1)));
            case SELECT -> pairs.select(get(x), words(inst.arg(1)), words(inst.arg(2)));
            case SHL, USHR, SSHR -> pairs.shift(op, words(x), get(inst.arg(1)));
            case S_RESIZE -> x.type() == I64 ? words(x) : pairs.signExtend(get(x));
            case U_RESIZE -> x.type() == I64 ? words(x) : Pair.unsigned(get(x));
            case F_TO_S, F_TO_U -> pairs.fromFloat(op, get(x));
            default -> pairs.arithmetic(op, words(x), words(inst.args().getLast()));
        };
    }

    /** An op that takes an {@code i64} and gives something else. */
    private Value fromWords(Op op, ScalarType type, Inst inst) {
        Pair x = words(inst.arg(0));
        return switch (op) {
            case LOW_WORD, S_RESIZE, U_RESIZE -> x.low();
            case HIGH_WORD -> x.high();
            case S_TO_F, U_TO_F -> pairs.toFloat(op, type, x);
            case BIT_COUNT, FIND_LSB, FIND_UMSB, FIND_SMSB -> pairs.count(op, x);
            default -> pairs.compare(op, x, words(inst.arg(1)));
        };
    }

    /** The words of any 64-bit value of the source. */
    private Pair words(Value old) {
        if (old instanceof Constant constant) {
            return Pair.of(constant.bits());
        }
        return old.type() == F64
                ? pairs.unpack(get(old))
                : new Pair(get(old), Objects.requireNonNull(highs[((Definition) old).id()]));
    }

    private Value move(Inst inst, Value word) {
        return inst.op() == Op.SHUFFLE
                ? b.op(Op.SHUFFLE, I32, word, get(inst.arg(1)))
                : b.emit(Op.QUAD_SWIZZLE, I32, inst.imm(), null, word);
    }

    private Pair load(Inst access) {
        Value memory = get(access.arg(0));
        Value guard = get(access.arg(2));
        return new Pair(
                b.load(I32, memory, get(access.arg(1)), guard),
                b.load(I32, memory, nextIndex(access), guard));
    }

    /** The index of an access's second word, with its constant part outermost. */
    private Value nextIndex(Inst access) {
        Value index = get(access.arg(1));
        if (index.is(Op.IADD) && ((Inst) index).arg(1) instanceof Constant offset) {
            return pairs.add(((Inst) index).arg(0), pairs.add(offset, 1));
        }
        return pairs.add(index, 1);
    }

    /** A torn first load only costs a round, and a false guard gives zeros that agree at once. */
    private Pair update(Inst inst) {
        Atomic atomic = inst.attribute(Atomic.class);
        Pair operand = words(inst.arg(3));
        if (atomic == Atomic.COMPARE_EXCHANGE) {
            return compareExchange(inst, operand, words(inst.arg(4)));
        }
        Pair guess = load(inst);
        Construct loop = b.beginLoop(List.of(guess.low(), guess.high()));
        Pair expected = new Pair(loop.params().get(0), loop.params().get(1));
        Op combine = atomic.combine();
        Pair wanted = operand;
        if (combine != null && inst.type() == F64) {
            wanted = pairs.unpack(b.op(combine, pairs.pack(F64, expected), get(inst.arg(3))));
        } else if (combine != null) {
            wanted = pairs.arithmetic(combine, expected, operand);
        }
        Pair found = compareExchange(inst, expected, wanted);
        List<Value> next = List.of(found.low(), found.high());
        b.exitIf(pairs.compare(Op.IEQ, found, expected), loop, next);
        b.repeat(next);
        List<Value> old = b.end();
        return new Pair(old.get(0), old.get(1));
    }

    private Pair compareExchange(Inst inst, Pair expected, Pair wanted) {
        Value[] args = {
            get(inst.arg(0)),
            get(inst.arg(1)),
            get(inst.arg(2)),
            pairs.pack(I64, expected),
            pairs.pack(I64, wanted)
        };
        return pairs.unpack(b.emit(Op.ATOMIC, I64, 8, Atomic.COMPARE_EXCHANGE, args));
    }

    private static boolean isWide(Type type) {
        return type == I64 || type == F64;
    }
}
