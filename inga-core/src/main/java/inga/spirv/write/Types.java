package inga.spirv.write;

import static inga.spirv.Opcode.OpConstant;
import static inga.spirv.Opcode.OpConstantComposite;
import static inga.spirv.Opcode.OpConstantFalse;
import static inga.spirv.Opcode.OpConstantNull;
import static inga.spirv.Opcode.OpConstantTrue;
import static inga.spirv.Opcode.OpTypeArray;
import static inga.spirv.Opcode.OpTypeBool;
import static inga.spirv.Opcode.OpTypeFloat;
import static inga.spirv.Opcode.OpTypeImage;
import static inga.spirv.Opcode.OpTypeInt;
import static inga.spirv.Opcode.OpTypeMatrix;
import static inga.spirv.Opcode.OpTypePointer;
import static inga.spirv.Opcode.OpTypeRuntimeArray;
import static inga.spirv.Opcode.OpTypeSampledImage;
import static inga.spirv.Opcode.OpTypeSampler;
import static inga.spirv.Opcode.OpTypeStruct;
import static inga.spirv.Opcode.OpTypeVector;
import static inga.spirv.Opcode.OpTypeVoid;
import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.U32;

import inga.ir.Constant;
import inga.spirv.Capability;
import inga.spirv.Decoration;
import inga.spirv.Dim;
import inga.spirv.StorageClass;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.MatrixType;
import inga.types.OpaqueType;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Declares types and constants. A type in a block has a twin that carries its layout. */
final class Types {
    private final Output out;
    private final Map<Type, Integer> plain = new HashMap<>();
    private final Map<Layout, Integer> laidOut = new IdentityHashMap<>();
    private final Map<Constant, Integer> constants = new HashMap<>();

    Types(Output out) {
        this.out = out;
    }

    int of(Type type) {
        Integer id = plain.get(type);
        if (id == null) {
            id = declare(type);
            plain.put(type, id);
        }
        return id;
    }

    /** The type as it lies in memory, where a boolean is a word; plain without a layout. */
    int of(Type type, @Nullable Layout layout) {
        if (layout == null) {
            return of(type);
        }
        if (type instanceof OpaqueType) {
            return of(U32);
        }
        if (type.isPrimitive()) {
            return of(type.scalar() == BOOL ? type.withScalar(U32) : type);
        }
        if (type instanceof ArrayType array) {
            // An array of blocks is an array of bindings, and has the layout of one block.
            return layout.type() instanceof StructType
                    ? array(array, of(array.element(), layout), 0)
                    : array(array, of(array.element(), layout.part(0)), word(layout.stride()));
        }
        Integer id = laidOut.get(layout);
        if (id == null) {
            id = struct((StructType) type, layout);
            laidOut.put(layout, id);
        }
        return id;
    }

    int pointer(int storage, int pointee) {
        return out.type(OpTypePointer, storage, pointee);
    }

    int uint(int value) {
        return constant(Constant.of(U32, value));
    }

    int constant(Constant constant) {
        Integer id = constants.get(constant);
        if (id == null) {
            id = declare(constant);
            constants.put(constant, id);
        }
        return id;
    }

    /** The type of a handle whose storage format is stated. */
    int handle(Type type, int format) {
        if (type instanceof ArrayType array) {
            return array(array, handle(array.element(), format), 0);
        }
        OpaqueType handle = (OpaqueType) type;
        return switch (handle.kind()) {
            case SAMPLER -> out.type(OpTypeSampler);
            case TEXTURE, IMAGE -> image(handle, format);
            case SAMPLED_TEXTURE, SHADER ->
                    hasSampler(handle)
                            ? out.type(OpTypeSampledImage, image(handle, format))
                            : image(handle, format);
            default -> throw Writer.unsupported("a handle of type " + handle);
        };
    }

    /** A texel buffer has none, whatever GLSL calls it. */
    static boolean hasSampler(OpaqueType type) {
        return (type.kind() == OpaqueType.Kind.SAMPLED_TEXTURE || type.isChild())
                && type.shape() != OpaqueType.Shape.BUFFER;
    }

    int image(OpaqueType type, int format) {
        boolean storage = type.kind() == OpaqueType.Kind.IMAGE;
        int dim =
                switch (type.shape()) {
                    case NONE, D2 -> Dim.Dim2D;
                    case D3 -> Dim.Dim3D;
                    case D1 -> {
                        out.need(storage ? Capability.Image1D : Capability.Sampled1D);
                        yield Dim.Dim1D;
                    }
                    case CUBE -> {
                        if (type.arrayed()) {
                            out.need(
                                    storage
                                            ? Capability.ImageCubeArray
                                            : Capability.SampledCubeArray);
                        }
                        yield Dim.Cube;
                    }
                    case BUFFER -> {
                        out.need(storage ? Capability.ImageBuffer : Capability.SampledBuffer);
                        yield Dim.Buffer;
                    }
                    case SUBPASS -> {
                        out.need(Capability.InputAttachment);
                        yield Dim.SubpassData;
                    }
                    case RECTANGLE -> throw Writer.unsupported("a rectangle texture");
                };
        if (type.texel().bits() != 32) {
            throw Writer.unsupported("an image of " + type.texel().bits() + "-bit texels");
        }
        if (storage && type.multisampled() && dim != Dim.SubpassData) {
            out.need(Capability.StorageImageMultisample);
            if (type.arrayed()) {
                out.need(Capability.ImageMSArray);
            }
        }
        return out.type(
                OpTypeImage,
                of(type.texel()),
                dim,
                type.shadow() ? 1 : 0,
                type.arrayed() ? 1 : 0,
                type.multisampled() ? 1 : 0,
                storage ? 2 : 1,
                format);
    }

    private int declare(Type type) {
        if (type instanceof ScalarType scalar) {
            return scalar(scalar);
        }
        if (type.isPrimitive()) {
            int opcode = type instanceof MatrixType ? OpTypeMatrix : OpTypeVector;
            return out.type(opcode, of(type.element(0)), type.length());
        }
        if (type instanceof ArrayType array) {
            return array(array, of(array.element()), 0);
        }
        if (type instanceof StructType struct) {
            return struct(struct, null);
        }
        if (type instanceof PointerType pointer) {
            return pointer(StorageClass.Function, of(pointer.pointee()));
        }
        if (type == SpecialType.VOID) {
            return out.type(OpTypeVoid);
        }
        throw Writer.unsupported("a variable or a struct that holds a " + type);
    }

    private int scalar(ScalarType type) {
        if (type == BOOL) {
            return out.type(OpTypeBool);
        }
        switch (type.bits()) {
            case 8 -> out.need(Capability.Int8);
            case 16 -> out.need(type.isFloat() ? Capability.Float16 : Capability.Int16);
            case 64 -> out.need(type.isFloat() ? Capability.Float64 : Capability.Int64);
            default -> {}
        }
        return type.isFloat()
                ? out.type(OpTypeFloat, type.bits())
                : out.type(OpTypeInt, type.bits(), type.isSigned() ? 1 : 0);
    }

    private int array(ArrayType type, int element, int stride) {
        return type.isUnsized()
                ? out.array(OpTypeRuntimeArray, stride, element)
                : out.array(OpTypeArray, stride, element, uint(type.length()));
    }

    private int struct(StructType type, @Nullable Layout layout) {
        int[] operands = new int[type.length() + 1];
        for (int i = 0; i < type.length(); i++) {
            operands[i + 1] = of(type.element(i), layout == null ? null : layout.part(i));
        }
        int id = out.id();
        operands[0] = id;
        out.declarations.add(OpTypeStruct, operands);
        out.name(id, type.name());
        for (int i = 0; i < type.length(); i++) {
            out.nameMember(id, i, type.members().get(i).name());
            if (layout != null) {
                out.decorateMember(id, i, Decoration.Offset, word(layout.offset(i)));
                Layout inner = layout.part(i).withoutArrays();
                if (inner.type() instanceof MatrixType) {
                    int order = inner.isRowMajor() ? Decoration.RowMajor : Decoration.ColMajor;
                    out.decorateMember(id, i, order);
                    out.decorateMember(id, i, Decoration.MatrixStride, word(inner.matrixStride()));
                }
            }
        }
        return id;
    }

    private int declare(Constant constant) {
        int type = of(constant.type());
        if (constant.type() == BOOL) {
            return out.constant(constant.isZero() ? OpConstantFalse : OpConstantTrue, type);
        }
        if (constant.type() instanceof ScalarType scalar) {
            long bits = scalar.isSigned() ? constant.signed() : constant.bits();
            return scalar.bits() == 64
                    ? out.constant(OpConstant, type, (int) bits, (int) (bits >> 32))
                    : out.constant(OpConstant, type, (int) bits);
        }
        if (constant.isZero() && !constant.type().isPrimitive()) {
            return out.constant(OpConstantNull, type);
        }
        Section.checkLength(constant.type().length());
        int[] parts = new int[constant.type().length()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = constant(constant.element(i), constant.type().element(i));
        }
        return out.constant(OpConstantComposite, type, parts);
    }

    /** The constant's bits in a type that may differ in sign. */
    int constant(Constant constant, Type type) {
        if (of(type) == of(constant.type())) {
            return constant(constant);
        }
        if (constant.isSplat()) {
            return constant(Constant.of(type, constant.bits()));
        }
        List<Constant> parts = new ArrayList<>();
        for (int i = 0; i < type.length(); i++) {
            parts.add(Constant.of(type.scalar(), constant.element(i).bits()));
        }
        return constant(Constant.composite(type, parts));
    }

    private static int word(long bytes) {
        if (bytes >>> 32 != 0) {
            throw Writer.unsupported("an offset or a stride of 4 GiB or more");
        }
        return (int) bytes;
    }
}
