package inga.spirv.read;

import inga.ir.Op;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.spirv.GroupOperation;
import inga.spirv.Opcode;
import inga.spirv.Scope;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

/** Reads the instructions that work across a subgroup. */
final class Subgroups {
    private static final Type BOOL = ScalarType.BOOL;
    private static final Type UINT = ScalarType.U32;
    private static final Type MASK = VectorType.of(ScalarType.U32, 4);

    private final Step s;

    /** The position of the first operand after the scope, which the older instructions lack. */
    private final int first;

    private Subgroups(Step s, int first) {
        this.s = s;
        this.first = first;
    }

    /** The result; null if the instruction is not one of these. */
    static @Nullable Value read(Step s) {
        boolean scoped =
                (s.opcode >= Opcode.OpGroupNonUniformElect
                                && s.opcode <= Opcode.OpGroupNonUniformQuadSwap)
                        || s.opcode == Opcode.OpGroupNonUniformRotateKHR;
        s.require(!scoped || s.integer(0) == Scope.Subgroup, "the scope must be the subgroup");
        return new Subgroups(s, scoped ? 1 : 0).read();
    }

    private @Nullable Value read() {
        return switch (s.opcode) {
            case Opcode.OpGroupNonUniformElect -> emit(Subgroup.Kind.ELECT, BOOL);
            case Opcode.OpGroupNonUniformAll, Opcode.OpSubgroupAllKHR ->
                    emit(Subgroup.Kind.ALL, BOOL, s.arg(first, BOOL));
            case Opcode.OpGroupNonUniformAny, Opcode.OpSubgroupAnyKHR ->
                    emit(Subgroup.Kind.ANY, BOOL, s.arg(first, BOOL));
            case Opcode.OpGroupNonUniformAllEqual, Opcode.OpSubgroupAllEqualKHR ->
                    emit(Subgroup.Kind.ALL_EQUAL, BOOL, s.components(first));
            case Opcode.OpGroupNonUniformBallot, Opcode.OpSubgroupBallotKHR ->
                    emit(Subgroup.Kind.BALLOT, MASK, s.arg(first, BOOL));
            case Opcode.OpGroupNonUniformInverseBallot ->
                    emit(Subgroup.Kind.INVERSE_BALLOT, BOOL, s.arg(1, MASK));
            case Opcode.OpGroupNonUniformBallotBitExtract ->
                    emit(Subgroup.Kind.BALLOT_BIT_EXTRACT, BOOL, s.arg(1, MASK), lane());
            case Opcode.OpGroupNonUniformBallotBitCount ->
                    count(
                            choose(
                                    s.word(1),
                                    Subgroup.Kind.BALLOT_BIT_COUNT,
                                    Subgroup.Kind.BALLOT_INCLUSIVE_BIT_COUNT,
                                    Subgroup.Kind.BALLOT_EXCLUSIVE_BIT_COUNT),
                            2);
            case Opcode.OpGroupNonUniformBallotFindLSB -> count(Subgroup.Kind.BALLOT_FIND_LSB, 1);
            case Opcode.OpGroupNonUniformBallotFindMSB -> count(Subgroup.Kind.BALLOT_FIND_MSB, 1);
            case Opcode.OpGroupNonUniformBroadcastFirst, Opcode.OpSubgroupFirstInvocationKHR ->
                    emit(Subgroup.Kind.BROADCAST_FIRST, s.type(), data(first));
            case Opcode.OpGroupNonUniformBroadcast -> move(Subgroup.Kind.BROADCAST);
            case Opcode.OpGroupNonUniformShuffle, Opcode.OpSubgroupReadInvocationKHR ->
                    move(Subgroup.Kind.SHUFFLE);
            case Opcode.OpGroupNonUniformShuffleXor -> move(Subgroup.Kind.SHUFFLE_XOR);
            case Opcode.OpGroupNonUniformShuffleUp -> move(Subgroup.Kind.SHUFFLE_UP);
            case Opcode.OpGroupNonUniformShuffleDown -> move(Subgroup.Kind.SHUFFLE_DOWN);
            case Opcode.OpGroupNonUniformQuadBroadcast -> move(Subgroup.Kind.QUAD_BROADCAST);
            case Opcode.OpGroupNonUniformQuadSwap ->
                    emit(
                            choose(
                                    s.integer(2),
                                    Subgroup.Kind.QUAD_SWAP_HORIZONTAL,
                                    Subgroup.Kind.QUAD_SWAP_VERTICAL,
                                    Subgroup.Kind.QUAD_SWAP_DIAGONAL),
                            s.type(),
                            data(1));
            case Opcode.OpGroupNonUniformRotateKHR -> {
                Subgroup rotation =
                        new Subgroup(Subgroup.Kind.ROTATE, null, s.count() > 3 ? cluster() : 0);
                yield s.emit(Op.SUBGROUP, s.type(), 0, rotation, data(1), lane());
            }
            case Opcode.OpGroupNonUniformIAdd -> combine(Op.IADD);
            case Opcode.OpGroupNonUniformFAdd -> combine(Op.FADD);
            case Opcode.OpGroupNonUniformIMul -> combine(Op.IMUL);
            case Opcode.OpGroupNonUniformFMul -> combine(Op.FMUL);
            case Opcode.OpGroupNonUniformSMin -> combine(Op.SMIN);
            case Opcode.OpGroupNonUniformUMin -> combine(Op.UMIN);
            case Opcode.OpGroupNonUniformFMin -> combine(Op.FMIN);
            case Opcode.OpGroupNonUniformSMax -> combine(Op.SMAX);
            case Opcode.OpGroupNonUniformUMax -> combine(Op.UMAX);
            case Opcode.OpGroupNonUniformFMax -> combine(Op.FMAX);
            case Opcode.OpGroupNonUniformBitwiseAnd, Opcode.OpGroupNonUniformLogicalAnd ->
                    combine(Op.AND);
            case Opcode.OpGroupNonUniformBitwiseOr, Opcode.OpGroupNonUniformLogicalOr ->
                    combine(Op.OR);
            case Opcode.OpGroupNonUniformBitwiseXor, Opcode.OpGroupNonUniformLogicalXor ->
                    combine(Op.XOR);
            default -> null;
        };
    }

    private Value combine(Op op) {
        Value value = data(2);
        s.expect(
                op.signature().accepts(value.type().scalar()),
                "what suits the operation",
                value.type());
        Subgroup operation =
                s.word(1) == GroupOperation.ClusteredReduce
                        ? new Subgroup(Subgroup.Kind.REDUCE, op, cluster())
                        : new Subgroup(
                                choose(
                                        s.word(1),
                                        Subgroup.Kind.REDUCE,
                                        Subgroup.Kind.INCLUSIVE_SCAN,
                                        Subgroup.Kind.EXCLUSIVE_SCAN),
                                op,
                                0);
        return s.emit(Op.SUBGROUP, value.type(), 0, operation, value);
    }

    private int cluster() {
        long size = s.integer(3);
        s.require(
                size > 0 && Long.bitCount(size) == 1,
                "the size of a cluster must be a power of two");
        return (int) Math.min(size, 1 << 30);
    }

    private Value count(Subgroup.Kind kind, int mask) {
        return s.convert(emit(kind, UINT, s.arg(mask, MASK)), s.integers(s.type()));
    }

    private Value move(Subgroup.Kind kind) {
        return emit(kind, s.type(), data(first), lane());
    }

    private Value data(int operand) {
        return s.arg(operand, s.components(s.type()));
    }

    private Value lane() {
        return s.convert(s.signed(s.index(first + 1), false), UINT);
    }

    private Subgroup.Kind choose(long which, Subgroup.Kind... kinds) {
        s.require(which >= 0 && which < kinds.length, "there is no such operation");
        return kinds[(int) which];
    }

    private Value emit(Subgroup.Kind kind, Type type, Value... args) {
        return s.emit(Op.SUBGROUP, type, 0, new Subgroup(kind, null, 0), args);
    }
}
