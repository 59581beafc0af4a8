package inga.spirv.read;

import inga.ir.Atomic;
import inga.ir.Constant;
import inga.ir.Lookup;
import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Value;
import inga.spirv.ImageOperands;
import inga.spirv.Instruction;
import inga.spirv.Opcode;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads one instruction on an image, and puts its operands in the order of GLSL's function. */
final class Images {
    /** Operands that only order accesses, or say what the image's type says too. */
    private static final int HINTS =
            ImageOperands.NonPrivateTexel
                    | ImageOperands.VolatileTexel
                    | ImageOperands.SignExtend
                    | ImageOperands.ZeroExtend
                    | ImageOperands.Nontemporal;

    private final Step s;
    private final OpaqueType image;
    private final List<Value> args = new ArrayList<>();

    /** The position of each optional operand that is there and has not been taken, by its bit. */
    private final Map<Integer, Integer> options = new HashMap<>();

    private Images(Step s, Value handle) {
        this.s = s;
        s.expect(
                handle.type() instanceof OpaqueType type && type.shape() != OpaqueType.Shape.NONE,
                "an image",
                handle.type());
        image = (OpaqueType) handle.type();
        s.require(
                !(image.arrayed() && image.shape() == OpaqueType.Shape.D3),
                "a 3D image cannot have layers");
        args.add(handle);
    }

    /** The result; null if the instruction is not one of these. */
    static @Nullable Value read(Step s) {
        return switch (s.opcode) {
            case Opcode.OpImageSampleImplicitLod, Opcode.OpImageSampleExplicitLod ->
                    of(s, false).sample(false, false);
            case Opcode.OpImageSampleDrefImplicitLod, Opcode.OpImageSampleDrefExplicitLod ->
                    of(s, true).sample(false, true);
            case Opcode.OpImageSampleProjImplicitLod, Opcode.OpImageSampleProjExplicitLod ->
                    of(s, false).sample(true, false);
            case Opcode.OpImageSampleProjDrefImplicitLod, Opcode.OpImageSampleProjDrefExplicitLod ->
                    of(s, true).sample(true, true);
            case Opcode.OpImageGather -> of(s, false).gather(false);
            case Opcode.OpImageDrefGather -> of(s, true).gather(true);
            case Opcode.OpImageFetch -> of(s, false).fetch();
            case Opcode.OpImageRead -> of(s, false).load();
            case Opcode.OpImageWrite -> of(s, false).store();
            case Opcode.OpImageQuerySize, Opcode.OpImageQuerySizeLod -> of(s, false).size();
            case Opcode.OpImageQueryLod -> of(s, false).queryLod();
            case Opcode.OpImageQueryLevels, Opcode.OpImageQuerySamples -> of(s, false).count();
            default -> null;
        };
    }

    /** Builds an atomic operation on what an {@code OpImageTexelPointer} points at. */
    static Value update(Step s, Instruction texel, Atomic atomic, Value[] values) {
        Step pointer = new Step(s.context, s.frame(), texel, texel.opcode(), 2);
        Images images =
                new Images(
                        pointer, new Handle(pointer.pointer(0), null, null).build(pointer, false));
        images.texelAddress();
        if (images.image.multisampled()) {
            images.args.add(pointer.arg(2, ScalarType.I32));
        }
        for (Value value : values) {
            images.args.add(s.as(value, images.image.texel()));
        }
        return images.finish(Op.IMAGE_UPDATE, images.image.texel(), atomic);
    }

    private static Images of(Step s, boolean shadow) {
        return new Images(s, s.frame().handle(s.word(0), s).build(s, shadow));
    }

    private Value sample(boolean projective, boolean compares) {
        requireSampler(compares);
        s.require(!projective || !(image.arrayed() || isCube()), "this image cannot be projected");
        readOptions(compares ? 3 : 2);
        List<Value> at = coordinate(ScalarType.F32, image.coordinates() + (projective ? 1 : 0));
        if (compares) {
            // The reference comes third or later, but before the divisor.
            if (image.coordinates() == 1) {
                at.add(1, Constant.f32(0));
            }
            at.add(at.size() - (projective ? 1 : 0), s.arg(2, ScalarType.F32));
        }
        args.add(s.vector(at.subList(0, Math.min(at.size(), 4))));
        args.addAll(at.subList(Math.min(at.size(), 4), at.size()));

        Lookup.Kind kind = Lookup.Kind.SAMPLE;
        Integer gradients = options.remove(ImageOperands.Grad);
        if (gradients != null) {
            Type type = VectorType.orScalar(ScalarType.F32, image.dimensions());
            args.addAll(List.of(s.arg(gradients, type), s.arg(gradients + 1, type)));
            kind = Lookup.Kind.SAMPLE_GRAD;
        } else if (take(ImageOperands.Lod, ScalarType.F32)) {
            kind = Lookup.Kind.SAMPLE_LOD;
        }
        boolean offset = takeOffset();
        if (kind == Lookup.Kind.SAMPLE && take(ImageOperands.Bias, ScalarType.F32)) {
            kind = Lookup.Kind.SAMPLE_BIAS;
        }
        return finish(
                Op.TEXTURE,
                compares ? ScalarType.F32 : texel(),
                new Lookup(kind, projective, offset));
    }

    private Value gather(boolean compares) {
        requireSampler(compares);
        s.require(image.dimensions() == 2 || isCube(), "this image cannot be gathered from");
        readOptions(3);
        args.add(s.vector(coordinate(ScalarType.F32, image.coordinates())));
        if (compares) {
            args.add(s.arg(2, ScalarType.F32));
        }
        boolean offset = takeOffset() || takeFourOffsets();
        if (!compares) {
            args.add(s.arg(2, ScalarType.I32));
        }
        return finish(Op.TEXTURE, texel(), new Lookup(Lookup.Kind.GATHER, false, offset));
    }

    private Value fetch() {
        s.require(
                image.kind() != OpaqueType.Kind.IMAGE && !isCube(),
                "this image cannot be fetched from");
        readOptions(2);
        args.add(s.vector(coordinate(ScalarType.I32, image.coordinates())));
        takeSample();
        if (hasLevels() && !take(ImageOperands.Lod, ScalarType.I32)) {
            args.add(Constant.i32(0));
        }
        return finish(Op.TEXTURE, texel(), new Lookup(Lookup.Kind.FETCH, false, takeOffset()));
    }

    private Value load() {
        readOptions(2);
        boolean subpass = image.shape() == OpaqueType.Shape.SUBPASS;
        if (subpass) {
            s.context.entry.require(Program.Stage.FRAGMENT, s.in);
        } else {
            texelAddress();
        }
        takeSample();
        Value texel = plain(subpass ? Lookup.Kind.SUBPASS_LOAD : Lookup.Kind.IMAGE_LOAD, texel());
        int wanted = s.components(s.type()).scalarCount();
        return wanted == 4 ? texel : s.vector(s.scalars(texel).subList(0, wanted));
    }

    private Value store() {
        readOptions(3);
        texelAddress();
        takeSample();
        List<Value> texel = s.scalars(s.arg(2));
        texel.addAll(Collections.nCopies(4 - texel.size(), Constant.zero(texel.getFirst().type())));
        args.add(s.as(s.vector(texel), texel()));
        return finish(Op.IMAGE_STORE, SpecialType.VOID, null);
    }

    private Value size() {
        if (hasLevels()) {
            args.add(
                    s.opcode == Opcode.OpImageQuerySizeLod
                            ? s.arg(1, ScalarType.I32)
                            : Constant.i32(0));
        }
        return plain(
                Lookup.Kind.SIZE,
                VectorType.orScalar(ScalarType.I32, image.coordinates() - (isCube() ? 1 : 0)));
    }

    private Value queryLod() {
        requireSampler(image.shadow());
        args.add(s.vector(coordinate(ScalarType.F32, image.dimensions())));
        return plain(Lookup.Kind.QUERY_LOD, VectorType.of(ScalarType.F32, 2));
    }

    private Value count() {
        boolean levels = s.opcode == Opcode.OpImageQueryLevels;
        s.require(levels ? hasLevels() : image.multisampled(), "this image has none to count");
        return plain(levels ? Lookup.Kind.QUERY_LEVELS : Lookup.Kind.QUERY_SAMPLES, ScalarType.I32);
    }

    private void requireSampler(boolean compares) {
        s.require(
                image.kind() == OpaqueType.Kind.SAMPLED_TEXTURE && image.isFiltered(),
                "this image cannot be sampled");
        s.require(
                image.shadow() == compares,
                "a combined image and sampler must be declared as a depth image if, and only if, depths are compared");
    }

    private void texelAddress() {
        s.require(
                image.kind() == OpaqueType.Kind.IMAGE && image.shape() != OpaqueType.Shape.SUBPASS,
                "this is not a storage image");
        args.add(s.vector(coordinate(ScalarType.I32, isCube() ? 3 : image.coordinates())));
    }

    /** The first components of the coordinate, which may have more. */
    private List<Value> coordinate(ScalarType type, int count) {
        Value given = s.components(1);
        List<Value> all = s.scalars(s.as(given, given.type().withScalar(type)));
        s.require(all.size() >= count, "the coordinate has too few components");
        return new ArrayList<>(all.subList(0, count));
    }

    private void readOptions(int at) {
        int next = at + 1;
        for (int rest = at < s.count() ? s.word(at) & ~HINTS : 0; rest != 0; rest &= rest - 1) {
            int bit = Integer.lowestOneBit(rest);
            if (bit != ImageOperands.MakeTexelAvailable && bit != ImageOperands.MakeTexelVisible) {
                options.put(bit, next);
            }
            next += bit == ImageOperands.Grad ? 2 : 1;
        }
    }

    /** Adds an optional operand to the arguments, and says whether it was there. */
    private boolean take(int bit, Type type) {
        Integer at = options.remove(bit);
        if (at != null) {
            args.add(s.arg(at, type));
        }
        return at != null;
    }

    private boolean takeOffset() {
        Type type = VectorType.orScalar(ScalarType.I32, image.dimensions());
        return take(ImageOperands.ConstOffset, type) || take(ImageOperands.Offset, type);
    }

    private boolean takeFourOffsets() {
        Type type = new ArrayType(VectorType.of(ScalarType.I32, 2), 4);
        return take(ImageOperands.ConstOffsets, type) || take(ImageOperands.Offsets, type);
    }

    private void takeSample() {
        s.require(
                !image.multisampled() || take(ImageOperands.Sample, ScalarType.I32),
                "the number of the sample is missing");
    }

    private Value plain(Lookup.Kind kind, Type type) {
        return finish(Op.TEXTURE, type, new Lookup(kind, false, false));
    }

    private Value finish(Op op, Type type, @Nullable Object attribute) {
        if (!options.isEmpty()) {
            throw Index.unsupported(s.in, "ImageOperands", Collections.min(options.keySet()));
        }
        return s.emit(op, type, 0, attribute, args.toArray(new Value[0]));
    }

    private Type texel() {
        return VectorType.of(image.texel(), 4);
    }

    private boolean isCube() {
        return image.shape() == OpaqueType.Shape.CUBE;
    }

    private boolean hasLevels() {
        return image.kind() != OpaqueType.Kind.IMAGE && image.hasLevels();
    }
}
