package inga.spirv.read;

import inga.spirv.Dim;
import inga.spirv.Instruction;
import inga.spirv.Opcode;
import inga.spirv.StorageClass;
import inga.types.ArrayType;
import inga.types.MatrixType;
import inga.types.OpaqueType;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the declarations of types. */
final class Types {
    private static final int MAX_MEMBERS = 16_383;

    /** The {@code Sampled} operand of an image that is used without a sampler. */
    private static final int STORAGE_IMAGE = 2;

    private final Context context;
    private final Map<Integer, Declared> declared = new HashMap<>();

    Types(Context context) {
        this.context = context;
    }

    Declared get(int id, Instruction user) {
        Declared type = declared.get(id);
        if (type == null) {
            throw user.fault(context.index.describe(id) + " is not a type");
        }
        return type;
    }

    /** The type of an instruction's result. */
    Declared of(Instruction in) {
        return get(in.word(0), in);
    }

    /** The type of an instruction's result, which must be a pointer. */
    Declared pointerOf(Instruction in) {
        Declared type = of(in);
        if (!type.is(Opcode.OpTypePointer)) {
            throw in.fault("the type must be a pointer");
        }
        return type;
    }

    static ScalarType integer(int bits, boolean signed) {
        ScalarType type = ScalarType.integer(bits);
        return signed ? type : ScalarType.values()[type.ordinal() + 1];
    }

    void declare(Instruction in) {
        List<Declared> parts = new ArrayList<>();
        Type type =
                switch (in.opcode()) {
                    case Opcode.OpTypeVoid -> SpecialType.VOID;
                    case Opcode.OpTypeBool -> ScalarType.BOOL;
                    case Opcode.OpTypeInt -> integer(width(in, 8), in.word(2) != 0);
                    case Opcode.OpTypeFloat -> real(in);
                    case Opcode.OpTypeVector, Opcode.OpTypeMatrix ->
                            vectorOrMatrix(in, part(in, 1, parts).type);
                    case Opcode.OpTypeArray -> new ArrayType(element(in, parts), length(in));
                    case Opcode.OpTypeRuntimeArray ->
                            new ArrayType(element(in, parts), ArrayType.UNSIZED);
                    case Opcode.OpTypeStruct -> struct(in, parts);
                    case Opcode.OpTypePointer -> pointer(in.word(1), part(in, 2, parts));
                    case Opcode.OpTypeFunction -> {
                        do {
                            part(in, parts.size() + 1, parts);
                        } while (parts.size() + 1 < in.count());
                        yield SpecialType.VOID;
                    }
                    case Opcode.OpTypeImage -> image(in);
                    case Opcode.OpTypeSampler ->
                            new OpaqueType(
                                    OpaqueType.Kind.SAMPLER,
                                    OpaqueType.Shape.NONE,
                                    ScalarType.F32,
                                    false,
                                    false,
                                    false);
                    case Opcode.OpTypeSampledImage -> sampledImage(in, part(in, 1, parts));
                    default -> throw Index.unsupported(in);
                };
        declared.put(in.word(0), new Declared(in, type, parts));
    }

    /** The type of an image once it has a sampler. */
    static OpaqueType sampled(OpaqueType image, boolean shadow) {
        return new OpaqueType(
                OpaqueType.Kind.SAMPLED_TEXTURE,
                image.shape(),
                image.texel(),
                image.arrayed(),
                shadow,
                image.multisampled());
    }

    private Declared part(Instruction in, int operand, List<Declared> parts) {
        parts.add(get(in.word(operand), in));
        return parts.getLast();
    }

    private static int width(Instruction in, int least) {
        int bits = in.word(1);
        if (Integer.bitCount(bits) != 1 || bits < least || bits > 64) {
            throw in.fault("a width of " + Integer.toUnsignedString(bits) + " is not supported");
        }
        return bits;
    }

    private static ScalarType real(Instruction in) {
        if (in.count() > 2) {
            throw Index.unsupported(in, "FPEncoding", in.word(2));
        }
        int bits = width(in, 16);
        return bits == 16 ? ScalarType.F16 : bits == 32 ? ScalarType.F32 : ScalarType.F64;
    }

    private static Type vectorOrMatrix(Instruction in, Type part) {
        int count = in.word(2);
        if (count < 2 || count > 4) {
            throw in.fault("the number of parts must be 2, 3 or 4");
        }
        if (in.opcode() == Opcode.OpTypeVector && part instanceof ScalarType scalar) {
            return VectorType.of(scalar, count);
        }
        if (in.opcode() == Opcode.OpTypeMatrix
                && part instanceof VectorType
                && part.scalar().isFloat()) {
            return MatrixType.of(part.scalar(), count, part.length());
        }
        throw in.fault("a part cannot be a " + part);
    }

    private Type element(Instruction in, List<Declared> parts) {
        Declared part = part(in, parts.size() + 1, parts);
        if (part.type instanceof SpecialType || part.type instanceof PointerType) {
            throw in.fault("a part cannot be a " + part.type);
        }
        return part.type;
    }

    private int length(Instruction in) {
        long length = context.constants.integer(in.word(2), in);
        if (length < 1 || length > Integer.MAX_VALUE) {
            throw in.fault("the length must be from 1 to " + Integer.MAX_VALUE);
        }
        return (int) length;
    }

    private Type struct(Instruction in, List<Declared> parts) {
        if (in.count() - 1 > MAX_MEMBERS) {
            throw in.fault("a struct can have at most " + MAX_MEMBERS + " members");
        }
        List<StructType.Member> members = new ArrayList<>();
        for (int i = 0; i < in.count() - 1; i++) {
            members.add(
                    new StructType.Member(context.index.name(in.word(0), i), element(in, parts)));
            if (parts.getLast().opaque) {
                throw in.fault("an image or a sampler in a struct is not supported");
            }
        }
        return new StructType(context.index.name(in.word(0), Index.WHOLE), members);
    }

    private static Type pointer(int storage, Declared pointee) {
        boolean mayVary =
                storage == StorageClass.StorageBuffer || storage == StorageClass.Workgroup;
        return mayVary ? Routes.ENCODED : new PointerType(pointee.type);
    }

    private Type image(Instruction in) {
        if (!(get(in.word(1), in).type instanceof ScalarType texel && texel.bits() == 32)) {
            throw in.fault("the texels must have 32-bit components");
        }
        OpaqueType.Shape shape =
                switch (in.word(2)) {
                    case Dim.Dim1D -> OpaqueType.Shape.D1;
                    case Dim.Dim2D -> OpaqueType.Shape.D2;
                    case Dim.Dim3D -> OpaqueType.Shape.D3;
                    case Dim.Cube -> OpaqueType.Shape.CUBE;
                    case Dim.Rect -> OpaqueType.Shape.RECTANGLE;
                    case Dim.Buffer -> OpaqueType.Shape.BUFFER;
                    case Dim.SubpassData -> OpaqueType.Shape.SUBPASS;
                    default -> throw Index.unsupported(in, "Dim", in.word(2));
                };
        boolean storage = in.word(6) == STORAGE_IMAGE || shape == OpaqueType.Shape.SUBPASS;
        OpaqueType.Kind kind = storage ? OpaqueType.Kind.IMAGE : OpaqueType.Kind.TEXTURE;
        return new OpaqueType(kind, shape, texel, in.word(4) != 0, false, in.word(5) != 0);
    }

    private static Type sampledImage(Instruction in, Declared image) {
        if (!(image.type instanceof OpaqueType texture
                && texture.kind() == OpaqueType.Kind.TEXTURE)) {
            throw in.fault("a " + image.type + " cannot be sampled");
        }
        return sampled(texture, image.in.word(3) == 1);
    }
}
