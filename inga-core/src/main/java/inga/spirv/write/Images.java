package inga.spirv.write;

import static inga.spirv.Opcode.OpConvertSToF;
import static inga.spirv.Opcode.OpFDiv;
import static inga.spirv.Opcode.OpImage;
import static inga.spirv.Opcode.OpImageDrefGather;
import static inga.spirv.Opcode.OpImageFetch;
import static inga.spirv.Opcode.OpImageGather;
import static inga.spirv.Opcode.OpImageQueryLevels;
import static inga.spirv.Opcode.OpImageQueryLod;
import static inga.spirv.Opcode.OpImageQuerySamples;
import static inga.spirv.Opcode.OpImageQuerySize;
import static inga.spirv.Opcode.OpImageQuerySizeLod;
import static inga.spirv.Opcode.OpImageRead;
import static inga.spirv.Opcode.OpImageSampleExplicitLod;
import static inga.spirv.Opcode.OpImageSampleImplicitLod;
import static inga.spirv.Opcode.OpImageTexelPointer;
import static inga.spirv.Opcode.OpImageWrite;
import static inga.spirv.Opcode.OpSampledImage;
import static inga.spirv.Opcode.OpVectorShuffle;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.I32;

import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Lookup;
import inga.ir.Op;
import inga.ir.Value;
import inga.spirv.Capability;
import inga.spirv.ExecutionModel;
import inga.spirv.ImageFormat;
import inga.spirv.ImageOperands;
import inga.spirv.StorageClass;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.Type;
import inga.types.VectorType;

/** Writes the uses of textures and images. */
final class Images {
    private final Code code;

    Images(Code code) {
        this.code = code;
    }

    /** A child of an effect is a texture, and its coordinates count texels. */
    int evaluate(Inst inst) {
        Type point = VectorType.of(F32, 2);
        int size =
                code.op(
                        OpImageQuerySizeLod,
                        point.withScalar(I32),
                        query(inst.arg(0)),
                        code.id(Constant.i32(0)));
        int at = code.op(OpFDiv, point, code.id(inst.arg(1)), code.op(OpConvertSToF, point, size));
        return code.op(
                OpImageSampleExplicitLod,
                inst.type(),
                handle(inst.arg(0)),
                at,
                ImageOperands.Lod,
                code.id(Constant.f32(0)));
    }

    int lookUp(Inst inst) {
        Lookup lookup = inst.attribute(Lookup.class);
        Value handle = inst.arg(0);
        Type type = inst.type();
        return switch (lookup.kind()) {
            case SAMPLE, SAMPLE_BIAS, SAMPLE_LOD, SAMPLE_GRAD -> sample(inst, lookup);
            case GATHER -> gather(inst, lookup);
            case FETCH -> {
                int[] operands = {0};
                if (((OpaqueType) handle.type()).multisampled()) {
                    operands = with(operands, ImageOperands.Sample, code.id(inst.arg(2)));
                } else if (inst.argCount() > (lookup.offset() ? 3 : 2)) {
                    operands = with(operands, ImageOperands.Lod, code.id(inst.arg(2)));
                }
                if (lookup.offset()) {
                    operands = withOffset(operands, inst.args().getLast());
                }
                yield code.op(
                        OpImageFetch, type, then(operands, image(handle), code.id(inst.arg(1))));
            }
            case SIZE ->
                    inst.argCount() == 1
                            ? code.op(OpImageQuerySize, type, query(handle))
                            : code.op(
                                    OpImageQuerySizeLod, type, query(handle), code.id(inst.arg(1)));
            case QUERY_LEVELS -> code.op(OpImageQueryLevels, type, query(handle));
            case QUERY_SAMPLES -> code.op(OpImageQuerySamples, type, query(handle));
            case QUERY_LOD -> {
                code.out.need(Capability.ImageQuery);
                yield code.op(OpImageQueryLod, type, handle(handle), code.id(inst.arg(1)));
            }
            case IMAGE_LOAD -> {
                needFormatless(handle, Capability.StorageImageReadWithoutFormat);
                yield code.op(
                        OpImageRead,
                        type,
                        then(sampleAt(inst, 2), image(handle), code.id(inst.arg(1))));
            }
            case SUBPASS_LOAD -> {
                int here = code.id(Constant.zero(VectorType.of(I32, 2)));
                yield code.op(OpImageRead, type, then(sampleAt(inst, 1), image(handle), here));
            }
        };
    }

    void store(Inst inst) {
        needFormatless(inst.arg(0), Capability.StorageImageWriteWithoutFormat);
        Type texel = VectorType.of(((OpaqueType) inst.arg(0).type()).texel(), 4);
        int value = code.id(inst.args().getLast(), texel);
        code.body.add(
                OpImageWrite,
                then(sampleAt(inst, 2), image(inst.arg(0)), code.id(inst.arg(1)), value));
    }

    int texelPointer(Inst inst) {
        OpaqueType type = (OpaqueType) inst.arg(0).type();
        int pointer = code.types.pointer(StorageClass.Image, code.types.of(type.texel()));
        int sample = type.multisampled() ? code.id(inst.arg(2)) : code.types.uint(0);
        int image = code.pointer(code.place(inst.arg(0)));
        return code.op(OpImageTexelPointer, pointer, image, code.id(inst.arg(1)), sample);
    }

    private int sample(Inst inst, Lookup lookup) {
        OpaqueType type = (OpaqueType) inst.arg(0).type();
        Type point = inst.arg(1).type();
        int at = code.id(inst.arg(1));
        int next = 2;
        int[] reference = {};
        if (type.shadow()) {
            boolean apart = type.shape() == OpaqueType.Shape.CUBE && type.arrayed();
            int index = lookup.projective() ? 2 : point.length() - 1;
            reference =
                    new int[] {apart ? code.id(inst.arg(next++)) : code.extract(at, point, index)};
        }
        // The divisor comes last in GLSL, and straight after the coordinates in SPIR-V.
        if (lookup.projective() && point.length() == 4 && type.shape() != OpaqueType.Shape.D3) {
            at =
                    type.shape() == OpaqueType.Shape.D1
                            ? code.op(OpVectorShuffle, VectorType.of(F32, 2), at, at, 0, 3)
                            : code.op(OpVectorShuffle, VectorType.of(F32, 3), at, at, 0, 1, 3);
        }
        int[] operands = {0};
        boolean inFragment = code.writer.model() == ExecutionModel.Fragment;
        switch (lookup.kind()) {
            case SAMPLE_BIAS ->
                    operands = with(operands, ImageOperands.Bias, code.id(inst.args().getLast()));
            case SAMPLE_LOD ->
                    operands = with(operands, ImageOperands.Lod, code.id(inst.arg(next++)));
            case SAMPLE_GRAD -> {
                operands =
                        with(
                                operands,
                                ImageOperands.Grad,
                                code.id(inst.arg(next)),
                                code.id(inst.arg(next + 1)));
                next += 2;
            }
            default -> {
                if (!inFragment) {
                    operands = with(operands, ImageOperands.Lod, code.id(Constant.f32(0)));
                }
            }
        }
        if (lookup.offset()) {
            operands = withOffset(operands, inst.arg(next));
        }
        // The eight opcodes count up with a bit each for these three choices.
        int opcode =
                OpImageSampleImplicitLod
                        + ((operands[0] & (ImageOperands.Lod | ImageOperands.Grad)) != 0 ? 1 : 0)
                        + (type.shadow() ? 2 : 0)
                        + (lookup.projective() ? 4 : 0);
        int[] head = Section.join(new int[] {handle(inst.arg(0)), at}, reference);
        return code.op(opcode, inst.type(), then(operands, head));
    }

    private int gather(Inst inst, Lookup lookup) {
        boolean shadow = ((OpaqueType) inst.arg(0).type()).shadow();
        int next = shadow ? 3 : 2;
        int[] operands = {0};
        if (lookup.offset()) {
            operands = withOffset(operands, inst.arg(next++));
        }
        Value component = next < inst.argCount() ? inst.arg(next) : Constant.i32(0);
        int third = code.id(shadow ? inst.arg(2) : component);
        int[] all = then(operands, handle(inst.arg(0)), code.id(inst.arg(1)), third);
        return code.op(shadow ? OpImageDrefGather : OpImageGather, inst.type(), all);
    }

    private int[] sampleAt(Inst inst, int index) {
        return ((OpaqueType) inst.arg(0).type()).multisampled()
                ? new int[] {ImageOperands.Sample, code.id(inst.arg(index))}
                : new int[] {0};
    }

    private int[] withOffset(int[] operands, Value offset) {
        int kind = offset instanceof Constant ? ImageOperands.ConstOffset : ImageOperands.Offset;
        kind = offset.type() instanceof ArrayType ? ImageOperands.ConstOffsets : kind;
        if (kind != ImageOperands.ConstOffset) {
            code.out.need(Capability.ImageGatherExtended);
        }
        return with(operands, kind, code.id(offset));
    }

    /** Adds to image operands, which are a mask and then ids in the order of its bits. */
    private static int[] with(int[] operands, int bit, int... ids) {
        int[] all = Section.join(operands, ids);
        all[0] |= bit;
        return all;
    }

    private static int[] then(int[] operands, int... head) {
        return operands[0] == 0 ? head : Section.join(head, operands);
    }

    private void needFormatless(Value image, int capability) {
        if (code.place(image).format() == ImageFormat.Unknown) {
            code.out.need(capability);
        }
    }

    private int query(Value handle) {
        code.out.need(Capability.ImageQuery);
        return image(handle);
    }

    /** The image of a handle, without any sampler. */
    private int image(Value handle) {
        if (handle.is(Op.COMBINE_SAMPLER)) {
            return image(((Inst) handle).arg(0));
        }
        OpaqueType type = (OpaqueType) code.place(handle).type();
        return Types.hasSampler(type)
                ? code.op(OpImage, code.types.image(type, ImageFormat.Unknown), handle(handle))
                : handle(handle);
    }

    private int handle(Value handle) {
        if (handle instanceof Inst both && both.op() == Op.COMBINE_SAMPLER) {
            int type = code.types.handle(both.type(), ImageFormat.Unknown);
            return code.op(OpSampledImage, type, handle(both.arg(0)), handle(both.arg(1)));
        }
        return code.load(code.place(handle));
    }
}
