package inga.kernel.compute;

import static inga.ir.Constant.i32;
import static inga.types.ScalarType.I32;

import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.Type;

import java.util.Objects;

/** Rewrites the subgroup operations of the high IR as ballots and shuffles. */
final class ExpandSubgroups extends Rewriter {
    private static final int ALL_LANES = (1 << Subgroup.SIZE) - 1;
    private static final int QUAD = 4;

    private ExpandSubgroups(Function source, Simplifier simplifier) {
        super(source, simplifier);
    }

    static Function run(Function function, Simplifier simplifier) {
        for (Inst inst : function.instructions()) {
            if (inst.op() == Op.SUBGROUP) {
                return new ExpandSubgroups(function, simplifier).run();
            }
        }
        return function;
    }

    @Override
    protected Value rewrite(Inst inst) {
        if (inst.op() != Op.SUBGROUP) {
            return super.rewrite(inst);
        }
        Value result = expand(inst.attribute(Subgroup.class), inst.type(), args(inst));
        return b.op(Op.BITCAST, inst.type(), result);
    }

    private Value expand(Subgroup operation, Type type, Value[] args) {
        int cluster = operation.cluster();
        cluster = cluster == 0 ? Subgroup.SIZE : Math.min(cluster, Subgroup.SIZE);
        return switch (operation.kind()) {
            case ELECT -> isZero(b.op(Op.AND, active(), below()));
            case ALL -> all(args[0]);
            case ANY -> b.op(Op.NOT, isZero(ballot(args[0])));
            case ALL_EQUAL -> all(b.op(Op.EQUAL, ScalarType.BOOL, args[0], first(args[0])));
            case BROADCAST, SHUFFLE -> shuffle(args[0], signless(args[1]));
            case BROADCAST_FIRST -> first(args[0]);
            case BALLOT -> asVector(type, ballot(args[0]));
            case INVERSE_BALLOT -> bit(args[0], lane());
            case BALLOT_BIT_EXTRACT -> bit(args[0], signless(args[1]));
            case BALLOT_BIT_COUNT -> b.op(Op.BIT_COUNT, bits(args[0], i32(ALL_LANES)));
            case BALLOT_INCLUSIVE_BIT_COUNT ->
                    b.op(Op.BIT_COUNT, bits(args[0], mask(Builtin.SUBGROUP_LE_MASK)));
            case BALLOT_EXCLUSIVE_BIT_COUNT -> b.op(Op.BIT_COUNT, bits(args[0], below()));
            case BALLOT_FIND_LSB -> b.op(Op.FIND_LSB, bits(args[0], i32(ALL_LANES)));
            case BALLOT_FIND_MSB -> b.op(Op.FIND_UMSB, bits(args[0], i32(ALL_LANES)));
            case SHUFFLE_XOR -> shuffle(args[0], relative(Op.XOR, args[1]));
            case SHUFFLE_UP -> shuffle(args[0], relative(Op.ISUB, args[1]));
            case SHUFFLE_DOWN -> shuffle(args[0], relative(Op.IADD, args[1]));
            case ROTATE -> shuffle(args[0], within(cluster, relative(Op.IADD, args[1])));
            case QUAD_BROADCAST -> shuffle(args[0], within(QUAD, signless(args[1])));
            case QUAD_SWAP_HORIZONTAL -> shuffle(args[0], relative(Op.XOR, i32(1)));
            case QUAD_SWAP_VERTICAL -> shuffle(args[0], relative(Op.XOR, i32(2)));
            case QUAD_SWAP_DIAGONAL -> shuffle(args[0], relative(Op.XOR, i32(3)));
            case REDUCE, INCLUSIVE_SCAN, EXCLUSIVE_SCAN -> combine(operation, cluster, args[0]);
        };
    }

    /**
     * Scans by pointer jumping: at step {@code k} each invocation takes in the partial result of
     * the one that is {@code 2^k} active invocations before it. So the order of evaluation depends
     * on nothing but the number of active invocations.
     */
    private Value combine(Subgroup operation, int cluster, Value value) {
        Op op = Objects.requireNonNull(operation.combine());
        Value members = active();
        if (cluster < Subgroup.SIZE) {
            members =
                    b.op(Op.AND, members, b.op(Op.SHL, i32((1 << cluster) - 1), startOf(cluster)));
        }
        Value previous = b.op(Op.FIND_UMSB, b.op(Op.AND, members, below()));
        Value source = previous;
        Value scan = value;
        for (int reach = 1; reach < cluster; reach *= 2) {
            scan = b.op(Op.SELECT, isNone(source), scan, b.op(op, shuffle(scan, source), scan));
            // A shuffle from no lane gives zero, and so the complement of no lane again.
            source = b.op(Op.NOT, shuffle(b.op(Op.NOT, source), source));
        }
        return switch (operation.kind()) {
            case REDUCE -> shuffle(scan, b.op(Op.FIND_UMSB, members));
            case EXCLUSIVE_SCAN ->
                    b.op(
                            Op.SELECT,
                            isNone(previous),
                            identity(op, value.type()),
                            shuffle(scan, previous));
            default -> scan;
        };
    }

    private static Constant identity(Op op, Type type) {
        long largestSigned = type.scalar().mask() >>> 1;
        return switch (op) {
            case FMUL -> Constant.ofFloat(type, 1);
            case FMIN -> Constant.ofFloat(type, Double.POSITIVE_INFINITY);
            case FMAX -> Constant.ofFloat(type, Double.NEGATIVE_INFINITY);
            case IMUL -> Constant.of(type, 1);
            case AND, UMIN -> Constant.of(type, -1);
            case SMIN -> Constant.of(type, largestSigned);
            case SMAX -> Constant.of(type, ~largestSigned);
            default -> Constant.zero(type);
        };
    }

    private Value lane() {
        return Inputs.lane(b);
    }

    private Value relative(Op op, Value operand) {
        return b.op(op, lane(), signless(operand));
    }

    private Value startOf(int cluster) {
        return b.op(Op.AND, lane(), i32(-cluster));
    }

    /** The lane of this invocation's cluster that the low bits of an index name. */
    private Value within(int cluster, Value index) {
        return b.op(Op.OR, startOf(cluster), b.op(Op.AND, index, i32(cluster - 1)));
    }

    private Value mask(Builtin builtin) {
        return Inputs.mask(b, builtin);
    }

    private Value below() {
        return mask(Builtin.SUBGROUP_LT_MASK);
    }

    private Value active() {
        return ballot(Constant.TRUE);
    }

    private Value ballot(Value condition) {
        return b.op(Op.BALLOT, I32, condition);
    }

    private Value asVector(Type type, Value ballot) {
        Value zero = Constant.zero(type.scalar());
        return b.op(Op.CONSTRUCT, type, b.op(Op.BITCAST, type.scalar(), ballot), zero, zero, zero);
    }

    private Value all(Value condition) {
        return isZero(ballot(b.op(Op.NOT, condition)));
    }

    private Value shuffle(Value value, Value lane) {
        return b.op(Op.SHUFFLE, value.type(), value, lane);
    }

    private Value first(Value value) {
        return shuffle(value, b.op(Op.FIND_LSB, active()));
    }

    private Value bits(Value ballot, Value mask) {
        return b.op(Op.AND, signless(b.extract(ballot, 0)), mask);
    }

    private Value bit(Value ballot, Value index) {
        Value word = b.op(Op.USHR, index, i32(5));
        Value bits = signless(b.op(Op.EXTRACT_DYNAMIC, ballot.type().scalar(), ballot, word));
        return b.op(Op.NOT, isZero(b.op(Op.AND, b.op(Op.USHR, bits, index), i32(1))));
    }

    private Value isZero(Value value) {
        return b.op(Op.IEQ, value, i32(0));
    }

    private Value isNone(Value lane) {
        return b.op(Op.SLT, lane, i32(0));
    }

    private Value signless(Value value) {
        return b.op(Op.BITCAST, I32, value);
    }
}
