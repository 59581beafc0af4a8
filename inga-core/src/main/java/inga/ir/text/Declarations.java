package inga.ir.text;

import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Global;
import inga.ir.Memory;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.MatrixType;
import inga.types.OpaqueType;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads what {@link Names} writes: types, constants, structs, memories and globals. */
final class Declarations {
    final List<Global> globals = new ArrayList<>();

    private final Tokens in;
    private final Map<String, Object> declared = new HashMap<>();

    Declarations(Tokens in) {
        this.in = in;
    }

    /** A name without its sigil, and without the suffix that tells it from others. */
    static String plain(String name) {
        int suffix = name.indexOf('~');
        return name.substring(1, suffix < 0 ? name.length() : suffix);
    }

    /** Takes a name that must be new. */
    String newName(String sigil) {
        String name = in.name(sigil);
        if (declared.containsKey(name)) {
            throw in.error(name + " is declared twice");
        }
        return name;
    }

    void declare(String name, Object meaning) {
        declared.put(name, meaning);
    }

    @Nullable Object find(String name) {
        return declared.get(name);
    }

    /** Takes a name and gives what it was declared as. */
    Object reference() {
        String name = in.next();
        Object meaning = declared.get(name);
        if (meaning == null) {
            throw in.error(name + " is not declared");
        }
        return meaning;
    }

    void declaration() {
        if (in.accept("struct")) {
            struct();
        } else if (in.accept("global")) {
            global();
        } else {
            memory(in.expect(Memory.Kind.values(), "a declaration"));
        }
        in.endLine();
    }

    private void struct() {
        String name = newName("!");
        List<StructType.Member> members = new ArrayList<>();
        in.expect("{");
        while (more(members)) {
            String member = in.next();
            in.expect(":");
            members.add(new StructType.Member(member, type()));
        }
        declare(name, new StructType(plain(name), members));
    }

    /** Takes the comma before the next item of a list, or the brace that ends it. */
    private boolean more(List<?> items) {
        if (in.accept("}")) {
            return false;
        }
        if (!items.isEmpty()) {
            in.expect(",");
        }
        return true;
    }

    private void memory(Memory.Kind kind) {
        String name = newName("$");
        declare(
                name,
                switch (kind) {
                    case LOCAL -> Memory.local(plain(name), in.count());
                    case SHARED -> Memory.shared(plain(name), in.count());
                    case BUFFER -> Memory.buffer(plain(name), in.count(), in.accept("read_only"));
                    case TABLE -> Memory.table(plain(name), words());
                });
    }

    private int[] words() {
        List<Integer> words = new ArrayList<>();
        in.expect("{");
        while (more(words)) {
            words.add((int) in.number(Integer.MIN_VALUE, ScalarType.U32.mask()));
        }
        return words.stream().mapToInt(Integer::intValue).toArray();
    }

    private void global() {
        String name = newName("@");
        in.expect(":");
        Global global =
                new Global(plain(name), type(), in.expect(Global.Space.values(), "a space"), null);
        while (!in.atLineEnd()) {
            Global.Flag flag = in.accept(Global.Flag.values());
            if (flag != null) {
                global.flags.add(flag);
            } else {
                decoration(global);
            }
        }
        globals.add(global);
        declare(name, global);
    }

    private void decoration(Global global) {
        String key = in.next();
        in.expect("=");
        switch (key) {
            case "set" -> global.set = in.count();
            case "binding" -> global.binding = in.count();
            case "location" -> global.location = in.count();
            case "component" -> global.component = in.count();
            case "offset" -> global.offset = in.count();
            case "builtin" -> global.builtin = in.expect(Builtin.values(), "a built-in");
            case "format" -> global.format = in.next();
            case "initializer" -> global.initializer = constant();
            case "layout" -> {
                Type block = global.type;
                while (block instanceof ArrayType bindings) {
                    block = bindings.element();
                }
                global.layout = layout(block);
            }
            default -> throw in.error("there is no decoration '" + key + "'");
        }
    }

    private Layout layout(Type type) {
        in.descend();
        in.expect("(");
        long size = in.number(0, Long.MAX_VALUE);
        int alignment = in.count();
        long stride = in.number(0, Long.MAX_VALUE);
        List<Layout> parts = new ArrayList<>();
        List<Long> offsets = new ArrayList<>();
        if (type instanceof StructType) {
            for (int i = 0; i < type.length(); i++) {
                offsets.add(in.number(0, Long.MAX_VALUE));
                in.expect(":");
                parts.add(layout(type.element(i)));
            }
        } else if (type instanceof ArrayType || type.length() > 0) {
            parts.add(layout(type.element(0)));
        }
        in.expect(")");
        in.ascend();
        return new Layout(type, size, alignment, stride, parts, offsets);
    }

    Type type() {
        in.descend();
        Type type;
        if (in.accept("*")) {
            type = new PointerType(type());
        } else if (in.accept("[")) {
            int length = in.accept("?") ? ArrayType.UNSIZED : in.count();
            in.expect("x");
            type = new ArrayType(type(), length);
            in.expect("]");
        } else {
            type = in.peek().startsWith("!") ? (Type) reference() : namedType();
        }
        in.ascend();
        return type;
    }

    private Type namedType() {
        String word = in.peek();
        try {
            Type type =
                    word.matches("[a-z]+[0-9]+(x.*)?|bool.*|u?short.*|half.*")
                            ? primitive(word)
                            : opaque(word);
            if (type.toString().equals(word)) {
                in.next();
                return type;
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException notAType) {
            throw in.expected("a type");
        }
        throw in.expected("a type");
    }

    private static Type primitive(String word) {
        String[] parts = word.toUpperCase(Locale.ROOT).split("X", -1);
        ScalarType scalar = ScalarType.valueOf(parts[0]);
        return switch (parts.length) {
            case 1 -> scalar;
            case 2 -> VectorType.of(scalar, Integer.parseInt(parts[1]));
            default ->
                    MatrixType.of(scalar, Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
        };
    }

    private static Type opaque(String word) {
        List<String> parts = List.of(word.toUpperCase(Locale.ROOT).split("\\.", -1));
        boolean shaped = parts.size() > 2;
        return new OpaqueType(
                OpaqueType.Kind.valueOf(parts.getFirst()),
                shaped ? OpaqueType.Shape.valueOf(parts.get(1)) : OpaqueType.Shape.NONE,
                shaped ? ScalarType.valueOf(parts.get(2)) : ScalarType.F32,
                parts.contains("ARRAY"),
                parts.contains("SHADOW"),
                parts.contains("MS"));
    }

    Constant constant() {
        String word = in.peek();
        if (word.equals("true") || word.equals("false")) {
            return splat(ScalarType.BOOL);
        }
        if (word.matches("-?[0-9].*")) {
            return splat(word.contains(".") ? ScalarType.F32 : ScalarType.I32);
        }
        Type type = type();
        if (type.isPrimitive() && in.accept("(")) {
            Constant splat = splat(type);
            in.expect(")");
            return splat;
        }
        in.descend();
        List<Constant> parts = new ArrayList<>();
        in.expect("{");
        while (more(parts)) {
            parts.add(constant());
            if (parts.size() > type.length()) {
                throw in.error("too many parts for a " + type);
            }
        }
        in.ascend();
        if (!parts.isEmpty() && parts.size() < type.length()) {
            throw in.error("too few parts for a " + type);
        }
        return parts.isEmpty() ? Constant.zero(type) : Constant.composite(type, parts);
    }

    private Constant splat(Type type) {
        ScalarType scalar = type.scalar();
        if (scalar == ScalarType.BOOL) {
            boolean value = in.accept("true");
            if (!value) {
                in.expect("false");
            }
            return Constant.of(type, value ? 1 : 0);
        }
        String word = in.next();
        try {
            boolean bits = word.startsWith("0x");
            if (scalar.isFloat() && !bits) {
                return Constant.ofFloat(
                        type,
                        scalar.bits() == 64 ? Double.parseDouble(word) : Float.parseFloat(word));
            }
            BigInteger number = bits ? new BigInteger(word.substring(2), 16) : new BigInteger(word);
            if (number.bitLength() <= scalar.bits()) {
                return Constant.of(type, number.longValue());
            }
        } catch (NumberFormatException notANumber) {
            throw in.error("'" + word + "' is not a number");
        }
        throw in.error(word + " does not fit in a " + scalar);
    }
}
