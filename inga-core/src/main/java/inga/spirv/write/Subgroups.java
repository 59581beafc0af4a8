package inga.spirv.write;

import static inga.spirv.Opcode.OpGroupNonUniformAll;
import static inga.spirv.Opcode.OpGroupNonUniformAllEqual;
import static inga.spirv.Opcode.OpGroupNonUniformAny;
import static inga.spirv.Opcode.OpGroupNonUniformBallot;
import static inga.spirv.Opcode.OpGroupNonUniformBallotBitCount;
import static inga.spirv.Opcode.OpGroupNonUniformBallotBitExtract;
import static inga.spirv.Opcode.OpGroupNonUniformBallotFindLSB;
import static inga.spirv.Opcode.OpGroupNonUniformBallotFindMSB;
import static inga.spirv.Opcode.OpGroupNonUniformBitwiseAnd;
import static inga.spirv.Opcode.OpGroupNonUniformBitwiseOr;
import static inga.spirv.Opcode.OpGroupNonUniformBitwiseXor;
import static inga.spirv.Opcode.OpGroupNonUniformBroadcast;
import static inga.spirv.Opcode.OpGroupNonUniformBroadcastFirst;
import static inga.spirv.Opcode.OpGroupNonUniformElect;
import static inga.spirv.Opcode.OpGroupNonUniformFAdd;
import static inga.spirv.Opcode.OpGroupNonUniformFMax;
import static inga.spirv.Opcode.OpGroupNonUniformFMin;
import static inga.spirv.Opcode.OpGroupNonUniformFMul;
import static inga.spirv.Opcode.OpGroupNonUniformIAdd;
import static inga.spirv.Opcode.OpGroupNonUniformIMul;
import static inga.spirv.Opcode.OpGroupNonUniformInverseBallot;
import static inga.spirv.Opcode.OpGroupNonUniformLogicalAnd;
import static inga.spirv.Opcode.OpGroupNonUniformLogicalOr;
import static inga.spirv.Opcode.OpGroupNonUniformLogicalXor;
import static inga.spirv.Opcode.OpGroupNonUniformQuadBroadcast;
import static inga.spirv.Opcode.OpGroupNonUniformQuadSwap;
import static inga.spirv.Opcode.OpGroupNonUniformRotateKHR;
import static inga.spirv.Opcode.OpGroupNonUniformSMax;
import static inga.spirv.Opcode.OpGroupNonUniformSMin;
import static inga.spirv.Opcode.OpGroupNonUniformShuffle;
import static inga.spirv.Opcode.OpGroupNonUniformShuffleDown;
import static inga.spirv.Opcode.OpGroupNonUniformShuffleUp;
import static inga.spirv.Opcode.OpGroupNonUniformShuffleXor;
import static inga.spirv.Opcode.OpGroupNonUniformUMax;
import static inga.spirv.Opcode.OpGroupNonUniformUMin;
import static inga.types.ScalarType.BOOL;

import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Subgroup;
import inga.spirv.Capability;
import inga.spirv.GroupOperation;
import inga.spirv.Scope;

/** Writes subgroup operations. */
final class Subgroups {
    private Subgroups() {}

    static int write(Code code, Inst inst) {
        Subgroup subgroup = inst.attribute(Subgroup.class);
        Subgroup.Kind kind = subgroup.kind();
        int[] args = code.ids(inst, 0);
        // Before SPIR-V 1.5 a broadcast takes only a constant lane.
        if (kind == Subgroup.Kind.BROADCAST && !(inst.arg(1) instanceof Constant)) {
            kind = Subgroup.Kind.SHUFFLE;
        }
        code.out.needSubgroups(capability(kind));
        int[] head = {code.types.uint(Scope.Subgroup)};
        switch (kind) {
            case BALLOT_BIT_COUNT, REDUCE ->
                    head =
                            Section.join(
                                    head,
                                    subgroup.cluster() == 0
                                            ? GroupOperation.Reduce
                                            : GroupOperation.ClusteredReduce);
            case BALLOT_INCLUSIVE_BIT_COUNT, INCLUSIVE_SCAN ->
                    head = Section.join(head, GroupOperation.InclusiveScan);
            case BALLOT_EXCLUSIVE_BIT_COUNT, EXCLUSIVE_SCAN ->
                    head = Section.join(head, GroupOperation.ExclusiveScan);
            case QUAD_SWAP_HORIZONTAL, QUAD_SWAP_VERTICAL, QUAD_SWAP_DIAGONAL -> {
                int direction = kind.ordinal() - Subgroup.Kind.QUAD_SWAP_HORIZONTAL.ordinal();
                args = Section.join(args, code.types.uint(direction));
            }
            case ROTATE ->
                    code.out.need(Capability.GroupNonUniformRotateKHR, "SPV_KHR_subgroup_rotate");
            default -> {}
        }
        if (subgroup.cluster() != 0) {
            args = Section.join(args, code.types.uint(subgroup.cluster()));
            if (kind == Subgroup.Kind.REDUCE) {
                code.out.need(Capability.GroupNonUniformClustered);
            }
        }
        Op combine = subgroup.combine();
        int opcode = combine == null ? opcode(kind) : opcode(combine, inst.type().scalar() == BOOL);
        return code.op(opcode, inst.type(), Section.join(head, args));
    }

    private static int capability(Subgroup.Kind kind) {
        return switch (kind) {
            case ELECT, ROTATE -> Capability.GroupNonUniform;
            case ALL, ANY, ALL_EQUAL -> Capability.GroupNonUniformVote;
            case SHUFFLE, SHUFFLE_XOR -> Capability.GroupNonUniformShuffle;
            case SHUFFLE_UP, SHUFFLE_DOWN -> Capability.GroupNonUniformShuffleRelative;
            case REDUCE, INCLUSIVE_SCAN, EXCLUSIVE_SCAN -> Capability.GroupNonUniformArithmetic;
            case QUAD_BROADCAST, QUAD_SWAP_HORIZONTAL, QUAD_SWAP_VERTICAL, QUAD_SWAP_DIAGONAL ->
                    Capability.GroupNonUniformQuad;
            default -> Capability.GroupNonUniformBallot;
        };
    }

    private static int opcode(Subgroup.Kind kind) {
        return switch (kind) {
            case ELECT -> OpGroupNonUniformElect;
            case ALL -> OpGroupNonUniformAll;
            case ANY -> OpGroupNonUniformAny;
            case ALL_EQUAL -> OpGroupNonUniformAllEqual;
            case BROADCAST -> OpGroupNonUniformBroadcast;
            case BROADCAST_FIRST -> OpGroupNonUniformBroadcastFirst;
            case BALLOT -> OpGroupNonUniformBallot;
            case INVERSE_BALLOT -> OpGroupNonUniformInverseBallot;
            case BALLOT_BIT_EXTRACT -> OpGroupNonUniformBallotBitExtract;
            case BALLOT_FIND_LSB -> OpGroupNonUniformBallotFindLSB;
            case BALLOT_FIND_MSB -> OpGroupNonUniformBallotFindMSB;
            case SHUFFLE -> OpGroupNonUniformShuffle;
            case SHUFFLE_XOR -> OpGroupNonUniformShuffleXor;
            case SHUFFLE_UP -> OpGroupNonUniformShuffleUp;
            case SHUFFLE_DOWN -> OpGroupNonUniformShuffleDown;
            case ROTATE -> OpGroupNonUniformRotateKHR;
            case QUAD_BROADCAST -> OpGroupNonUniformQuadBroadcast;
            case BALLOT_BIT_COUNT, BALLOT_INCLUSIVE_BIT_COUNT, BALLOT_EXCLUSIVE_BIT_COUNT ->
                    OpGroupNonUniformBallotBitCount;
            case QUAD_SWAP_HORIZONTAL, QUAD_SWAP_VERTICAL, QUAD_SWAP_DIAGONAL ->
                    OpGroupNonUniformQuadSwap;
            case REDUCE, INCLUSIVE_SCAN, EXCLUSIVE_SCAN ->
                    throw new IllegalStateException(kind + " needs an op");
        };
    }

    private static int opcode(Op combine, boolean onBooleans) {
        return switch (combine) {
            case IADD -> OpGroupNonUniformIAdd;
            case FADD -> OpGroupNonUniformFAdd;
            case IMUL -> OpGroupNonUniformIMul;
            case FMUL -> OpGroupNonUniformFMul;
            case SMIN -> OpGroupNonUniformSMin;
            case UMIN -> OpGroupNonUniformUMin;
            case FMIN -> OpGroupNonUniformFMin;
            case SMAX -> OpGroupNonUniformSMax;
            case UMAX -> OpGroupNonUniformUMax;
            case FMAX -> OpGroupNonUniformFMax;
            case AND -> onBooleans ? OpGroupNonUniformLogicalAnd : OpGroupNonUniformBitwiseAnd;
            case OR -> onBooleans ? OpGroupNonUniformLogicalOr : OpGroupNonUniformBitwiseOr;
            case XOR -> onBooleans ? OpGroupNonUniformLogicalXor : OpGroupNonUniformBitwiseXor;
            default -> throw new IllegalStateException("no subgroup form of " + combine);
        };
    }
}
