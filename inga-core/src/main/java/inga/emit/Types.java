package inga.emit;

import inga.ir.Constant;
import inga.types.ArrayType;
import inga.types.MatrixType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Spells types and constants, and declares the structs and tables that they need. */
final class Types {
    /** The most scalars that one constant is written with. */
    private static final int MAX_SCALARS = 1 << 16;

    private static final String[] SHAPES = {"", "1D", "2D", "3D", "Cube", "2DRect", "Buffer"};

    private final Output out;
    private final Map<StructType, String> structs = new HashMap<>();
    private final Map<StructType, List<String>> members = new HashMap<>();
    private final Map<StructType, Boolean> withArrays = new HashMap<>();
    private final Map<Constant, String> tables = new HashMap<>();

    Types(Output out) {
        this.out = out;
    }

    String name(Type type) {
        if (type instanceof ArrayType) {
            return declare(type, "").replace(" [", "[");
        }
        if (type instanceof StructType struct) {
            return struct(struct);
        }
        if (type instanceof OpaqueType opaque) {
            return opaque(opaque);
        }
        if (!type.isPrimitive()) {
            return "void";
        }
        String scalar = scalar(type.scalar());
        if (type instanceof ScalarType) {
            return scalar;
        }
        String prefix = scalar.equals("float") ? "" : scalar.substring(0, 1);
        if (!(type instanceof MatrixType matrix)) {
            return (out.isSksl() ? scalar : prefix + "vec") + type.length();
        }
        boolean square = matrix.columns() == matrix.rows();
        if (!square) {
            out.require(Since.ES3, "a matrix that is not square");
        }
        String rows = square && !out.isSksl() ? "" : "x" + matrix.rows();
        return (out.isSksl() ? scalar : prefix + "mat") + matrix.columns() + rows;
    }

    /** A declaration of a name, without qualifiers. */
    String declare(Type type, String name) {
        if (!(type instanceof ArrayType array)) {
            return name(type) + " " + name;
        }
        if (array.element() instanceof ArrayType) {
            out.require(Since.GL430, "an array of arrays");
        }
        return declare(
                array.element(), name + "[" + (array.isUnsized() ? "" : array.length()) + "]");
    }

    /** The members' names. */
    List<String> members(StructType struct) {
        List<String> names = members.get(struct);
        if (names == null) {
            Names scope = new Names();
            names = new ArrayList<>();
            for (StructType.Member member : struct.members()) {
                names.add(scope.global(member.name()));
            }
            members.put(struct, names);
        }
        return names;
    }

    /** What follows a composite to select a direct part. */
    String selector(Type composite, int index) {
        if (composite instanceof StructType struct) {
            return "." + members(struct).get(index);
        }
        if (index < 0 || (composite.length() > 0 && index >= composite.length())) {
            throw out.refuse("an index that is out of range");
        }
        return composite instanceof VectorType ? "." + "xyzw".charAt(index) : "[" + index + "]";
    }

    boolean hasArray(Type type) {
        if (!(type instanceof StructType struct)) {
            return type instanceof ArrayType;
        }
        Boolean found = withArrays.get(struct);
        if (found == null) {
            found = false;
            for (int i = 0; i < struct.length(); i++) {
                found |= hasArray(struct.element(i));
            }
            withArrays.put(struct, found);
        }
        return found;
    }

    /** Checks that values of a type can be built, copied and compared. */
    void requireWhole(Type type) {
        if (hasArray(type)) {
            out.require(Since.ES3, "an array as a value");
        }
    }

    /** Converts a value, unless the two types are one in the target. */
    Code cast(Code value, Type from, Type to) {
        return name(from).equals(name(to)) ? value : Code.call(name(to), value);
    }

    /** A constant; an array is declared once, and then named. */
    Code constant(Constant value) {
        if (!(value.type() instanceof ArrayType)) {
            return literal(value);
        }
        String name = tables.get(value);
        if (name == null) {
            name = out.names.global("table");
            String line = "const " + declare(value.type(), name) + " = " + literal(value) + ";\n\n";
            out.definitions.append(line);
            tables.put(value, name);
        }
        return Code.of(name);
    }

    Code literal(Constant value) {
        Type type = value.type();
        String name = name(type);
        if (type instanceof ScalarType scalar) {
            return number(value, scalar);
        }
        requireWhole(type);
        if (type.scalarCount() > MAX_SCALARS || type.length() == 0) {
            throw out.refuse("a constant that is empty or has over " + MAX_SCALARS + " scalars");
        }
        if (type instanceof VectorType ? value.isSplat() : type.isPrimitive() && value.isZero()) {
            return Code.call(name, literal(Constant.of(type.scalar(), value.bits())));
        }
        List<Code> parts = new ArrayList<>();
        for (int i = 0; i < type.length(); i++) {
            parts.add(literal(value.element(i)));
        }
        return Code.call(name, parts);
    }

    private Code number(Constant value, ScalarType type) {
        if (type == ScalarType.BOOL) {
            return Code.of(value.isZero() ? "false" : "true");
        }
        if (type.isUnsigned()) {
            // SkSL reads the suffix, but still gives the number no sign of its own.
            return Code.of(out.isSksl() ? "uint(" + value.bits() + ")" : value.bits() + "u");
        }
        if (type.isSigned()) {
            boolean least = value.signed() == Integer.MIN_VALUE;
            return Code.of(least ? "(-2147483647 - 1)" : Long.toString(value.signed()));
        }
        double number = value.asDouble();
        if (Double.isFinite(number)) {
            return Code.of(type == ScalarType.F64 ? number + "lf" : Float.toString((float) number));
        }
        out.require(Since.ES3, "a constant that is not finite");
        Code bits = literal(Constant.i32(Float.floatToIntBits((float) number)));
        return cast(Code.call("intBitsToFloat", bits), ScalarType.F32, type);
    }

    private String scalar(ScalarType type) {
        return switch (type) {
            case BOOL -> "bool";
            case I32, SHORT -> "int";
            case F32, HALF -> "float";
            case U32, USHORT -> {
                out.require(Since.ES3, "'uint'");
                yield "uint";
            }
            case F64 -> {
                out.require(Since.desktop(400), "'double'");
                yield "double";
            }
            default -> throw out.refuse("a number of " + type.bits() + " bits");
        };
    }

    private String struct(StructType struct) {
        String name = structs.get(struct);
        if (name == null) {
            StringBuilder body = new StringBuilder();
            for (int i = 0; i < struct.length(); i++) {
                body.append("    " + declare(struct.element(i), members(struct).get(i)) + ";\n");
            }
            name = out.names.global(struct.name());
            out.definitions.append("struct " + name + " {\n" + body + "};\n\n");
            structs.put(struct, name);
        }
        return name;
    }

    private String opaque(OpaqueType type) {
        boolean image = type.kind() == OpaqueType.Kind.IMAGE;
        String kind = type.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        if (out.isSksl()) {
            throw out.refuse("this " + kind);
        }
        if ((!image && type.kind() != OpaqueType.Kind.SAMPLED_TEXTURE)
                || type.shape() == OpaqueType.Shape.SUBPASS) {
            throw out.refuse("this " + kind + ", which OpenGL does not have in this form,");
        }
        String name =
                (type.texel().isFloat() ? "" : scalar(type.texel()).substring(0, 1))
                        + (image ? "image" : "sampler")
                        + SHAPES[type.shape().ordinal()]
                        + (type.multisampled() ? "MS" : "")
                        + (type.arrayed() ? "Array" : "")
                        + (type.shadow() ? "Shadow" : "");
        Since shape =
                switch (type.shape()) {
                    case D1, RECTANGLE -> Since.desktop(0);
                    case BUFFER -> new Since(0, 320, 0);
                    case CUBE -> type.arrayed() ? Since.PER_SAMPLE : Since.ALWAYS;
                    default -> Since.ALWAYS;
                };
        out.require(shape, "'" + name + "'");
        if (type.multisampled()) {
            out.require(new Since(0, image ? Since.NEVER : type.arrayed() ? 320 : 310, 0), name);
        }
        if (!name.equals("sampler2D") && !name.equals("samplerCube")) {
            out.require(image ? Since.GL420 : Since.ES3, "'" + name + "'");
        }
        return (out.family == Family.ESSL ? "highp " : "") + name;
    }
}
