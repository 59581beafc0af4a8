package inga.lang.dialect;

import inga.types.ArrayType;
import inga.types.MatrixType;
import inga.types.OpaqueType;
import inga.types.OpaqueType.Kind;
import inga.types.OpaqueType.Shape;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

/** The names of the built-in types, in both directions. They are taken apart, not listed. */
public final class TypeNames {
    /** A type, and the {@link Rule} for the dialects that have it under one name. */
    record Entry(Type type, String rule) {}

    /** A scalar's name, and the letters before {@code vec} and {@code mat}; null in SkSL's own. */
    private record Row(ScalarType scalar, String name, @Nullable String prefix, String rule) {}

    private static final String ALL = "gl110 es100 sk100";
    private static final String NON_SQUARE = "gl120 es300 sk300";
    private static final String EXPLICIT = "EXT_shader_explicit_arithmetic_types_";
    private static final String BYTES = EXPLICIT + "int8 EXT_shader_8bit_storage";
    private static final String SHORTS = EXPLICIT + "int16 EXT_shader_16bit_storage";

    private static final Row[] ROWS = {
        new Row(ScalarType.F32, "float", "", ALL),
        new Row(ScalarType.I32, "int", "i", ALL),
        new Row(ScalarType.BOOL, "bool", "b", ALL),
        new Row(ScalarType.U32, "uint", "u", "gl130 es300 sk300"),
        new Row(ScalarType.HALF, "half", null, ALL),
        new Row(ScalarType.SHORT, "short", null, ALL),
        new Row(ScalarType.USHORT, "ushort", null, "sk300"),
        new Row(ScalarType.F64, "double", "d", Feature.DOUBLE.rule()),
        new Row(ScalarType.F16, "float16_t", "f16", EXPLICIT + "float16 EXT_shader_16bit_storage"),
        new Row(ScalarType.F32, "float32_t", "f32", EXPLICIT + "float32"),
        new Row(ScalarType.F64, "float64_t", "f64", EXPLICIT + "float64"),
        new Row(ScalarType.I8, "int8_t", "i8", BYTES),
        new Row(ScalarType.U8, "uint8_t", "u8", BYTES),
        new Row(ScalarType.I16, "int16_t", "i16", SHORTS),
        new Row(ScalarType.U16, "uint16_t", "u16", SHORTS),
        new Row(ScalarType.I32, "int32_t", "i32", EXPLICIT + "int32"),
        new Row(ScalarType.U32, "uint32_t", "u32", EXPLICIT + "int32"),
        new Row(ScalarType.I64, "int64_t", "i64", Feature.INT64.rule()),
        new Row(ScalarType.U64, "uint64_t", "u64", Feature.INT64.rule()),
    };

    /** SkSL has the rows before this one. */
    private static final int SKSL_ROWS = 7;

    private static final String[] SHAPES = {"", "1D", "2D", "3D", "Cube", "2DRect", "Buffer", ""};

    private TypeNames() {}

    /** The name by which a dialect knows a type. */
    public static String of(Type type, Dialect dialect) {
        return of(type, dialect.isSksl());
    }

    /** The name of a type in SkSL or in GLSL. */
    public static String of(Type type, boolean sksl) {
        if (type instanceof ArrayType) {
            StringBuilder sizes = new StringBuilder();
            Type element = type;
            while (element instanceof ArrayType array) {
                sizes.append('[').append(array.isUnsized() ? "" : array.length()).append(']');
                element = array.element();
            }
            return of(element, sksl) + sizes;
        }
        if (type instanceof OpaqueType opaque) {
            return opaqueName(opaque);
        }
        for (Row row : ROWS) {
            if (type.isPrimitive() && row.scalar == type.scalar()) {
                return primitiveName(type, row, sksl);
            }
        }
        return type.toString();
    }

    private static String primitiveName(Type type, Row row, boolean sksl) {
        if (type instanceof MatrixType matrix) {
            boolean brief = !sksl && matrix.rows() == matrix.columns();
            String size = matrix.columns() + (brief ? "" : "x" + matrix.rows());
            return (sksl ? row.name : row.prefix + "mat") + size;
        }
        if (type instanceof VectorType) {
            return (sksl ? row.name : row.prefix + "vec") + type.length();
        }
        return row.name;
    }

    private static String opaqueName(OpaqueType type) {
        String stem =
                switch (type.kind()) {
                    case SAMPLED_TEXTURE, SAMPLER -> "sampler";
                    case TEXTURE -> "texture";
                    case IMAGE -> type.shape() == Shape.SUBPASS ? "subpassInput" : "image";
                    case ATOMIC_COUNTER -> "atomic_uint";
                    case SHADER -> "shader";
                    case COLOR_FILTER -> "colorFilter";
                    case BLENDER -> "blender";
                };
        return (type.texel().isFloat() ? "" : type.texel().isSigned() ? "i" : "u")
                + stem
                + SHAPES[type.shape().ordinal()]
                + (type.multisampled() ? "MS" : "")
                + (type.arrayed() ? "Array" : "")
                + (type.shadow() ? "Shadow" : "");
    }

    static @Nullable Entry parse(String text, boolean sksl) {
        Entry entry =
                switch (text) {
                    case "void" -> new Entry(SpecialType.VOID, ALL);
                    case "shader" -> sksl ? new Entry(OpaqueType.SHADER, ALL) : null;
                    case "colorFilter" -> sksl ? new Entry(OpaqueType.COLOR_FILTER, ALL) : null;
                    case "blender" -> sksl ? new Entry(OpaqueType.BLENDER, ALL) : null;
                    case "atomic_uint" ->
                            new Entry(
                                    OpaqueType.ATOMIC_COUNTER,
                                    "gl420&opengl es310&opengl ARB_shader_atomic_counters");
                    default -> primitive(text, sksl);
                };
        return entry != null ? entry : opaque(text);
    }

    private static @Nullable Entry primitive(String text, boolean sksl) {
        for (int i = 0; i < (sksl ? SKSL_ROWS : ROWS.length); i++) {
            Row row = ROWS[i];
            Type type = null;
            if (text.equals(row.name)) {
                type = sksl || row.prefix != null ? row.scalar : null;
            } else if (sksl && text.startsWith(row.name)) {
                String size = text.substring(row.name.length());
                type = size.length() == 1 ? vector(row, size) : matrix(row, size);
            } else if (row.prefix != null && text.startsWith(row.prefix)) {
                int stem = row.prefix.length();
                if (text.startsWith("vec", stem)) {
                    type = vector(row, text.substring(stem + 3));
                } else if (text.startsWith("mat", stem)) {
                    type = matrix(row, text.substring(stem + 3));
                }
            }
            if (type != null) {
                boolean later =
                        type instanceof MatrixType matrix
                                && row.rule.equals(ALL)
                                && (sksl ? matrix.rows() != matrix.columns() : text.contains("x"));
                return new Entry(type, later ? NON_SQUARE : row.rule);
            }
        }
        return null;
    }

    private static @Nullable Type vector(Row row, String size) {
        return size.length() == 1 && isSize(size, 0)
                ? VectorType.of(row.scalar, size.charAt(0) - '0')
                : null;
    }

    private static @Nullable Type matrix(Row row, String size) {
        int last = size.length() - 1;
        boolean formed = last == 0 || (last == 2 && size.charAt(1) == 'x');
        return formed && row.scalar.isFloat() && isSize(size, 0) && isSize(size, last)
                ? MatrixType.of(row.scalar, size.charAt(0) - '0', size.charAt(last) - '0')
                : null;
    }

    private static boolean isSize(String text, int index) {
        return text.charAt(index) >= '2' && text.charAt(index) <= '4';
    }

    /** Guesses the type from the parts of the name, and keeps it if it has just that name. */
    private static @Nullable Entry opaque(String text) {
        boolean subpass = text.contains("subpassInput");
        Kind kind = subpass || text.contains("image") ? Kind.IMAGE : Kind.TEXTURE;
        if (text.contains("sampler")) {
            kind = Kind.SAMPLED_TEXTURE;
        } else if (kind == Kind.TEXTURE && !text.contains("texture")) {
            return null;
        }
        Shape shape = subpass ? Shape.SUBPASS : Shape.NONE;
        for (Shape each : Shape.values()) {
            String infix = SHAPES[each.ordinal()];
            shape = !infix.isEmpty() && text.contains(infix) ? each : shape;
        }
        boolean signed = text.startsWith("i") && !text.startsWith("image");
        ScalarType texel = text.startsWith("u") ? ScalarType.U32 : ScalarType.F32;
        OpaqueType type =
                new OpaqueType(
                        shape == Shape.NONE ? Kind.SAMPLER : kind,
                        shape,
                        signed ? ScalarType.I32 : texel,
                        text.contains("Array"),
                        text.endsWith("Shadow"),
                        text.contains("MS"));
        return opaqueName(type).equals(text) && exists(type) ? new Entry(type, rule(type)) : null;
    }

    private static boolean exists(OpaqueType type) {
        Shape shape = type.shape();
        boolean layered = shape == Shape.D1 || shape == Shape.D2 || shape == Shape.CUBE;
        boolean comparable =
                (layered || shape == Shape.RECTANGLE || shape == Shape.NONE)
                        && (type.kind() == Kind.SAMPLED_TEXTURE || type.kind() == Kind.SAMPLER)
                        && type.texel().isFloat()
                        && !type.multisampled();
        return (layered || !type.arrayed())
                && (comparable || !type.shadow())
                && (shape == Shape.D2 || shape == Shape.SUBPASS || !type.multisampled())
                && (shape != Shape.NONE || type.texel().isFloat());
    }

    static boolean isVulkanOnly(OpaqueType type) {
        return type.kind() == Kind.TEXTURE
                || type.kind() == Kind.SAMPLER
                || type.shape() == Shape.SUBPASS;
    }

    private static String rule(OpaqueType type) {
        if (isVulkanOnly(type)) {
            return "vulkan";
        }
        Shape shape = type.shape();
        boolean cubeArray = shape == Shape.CUBE && type.arrayed();
        if (type.kind() == Kind.IMAGE) {
            String desktop = "gl420 ARB_shader_image_load_store";
            if (shape == Shape.D1 || shape == Shape.RECTANGLE || type.multisampled()) {
                return desktop;
            }
            if (shape == Shape.BUFFER) {
                return desktop + " es320 EXT_texture_buffer";
            }
            return desktop + (cubeArray ? " es320 EXT_texture_cube_map_array" : " es310");
        }
        if (cubeArray) {
            return "gl400 es320 ARB_texture_cube_map_array EXT_texture_cube_map_array";
        }
        if (type.multisampled()) {
            return "gl150 ARB_texture_multisample "
                    + (type.arrayed() ? "es320 OES_texture_storage_multisample_2d_array" : "es310");
        }
        boolean early = type.texel().isFloat() && !type.arrayed();
        String desktop = early ? "gl110" : "gl130 EXT_texture_array";
        return switch (shape) {
            case BUFFER -> "gl140 es320 EXT_texture_buffer";
            case RECTANGLE -> early ? "gl110" : "gl140";
            case D1 -> desktop;
            case D3 -> desktop + (early ? " es300 OES_texture_3D" : " es300");
            case CUBE -> early && !type.shadow() ? "gl110 es100" : "gl130 es300";
            default ->
                    desktop
                            + (!early
                                    ? " es300"
                                    : type.shadow() ? " es300 EXT_shadow_samplers" : " es100");
        };
    }
}
