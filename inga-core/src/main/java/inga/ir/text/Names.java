package inga.ir.text;

import inga.ir.Constant;
import inga.ir.Global;
import inga.ir.Memory;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Spells what functions refer to, and declares each struct, global and memory at its first use. */
final class Names {
    private final IdentityHashMap<Object, String> names = new IdentityHashMap<>();
    private final Map<String, Integer> taken = new HashMap<>();
    private final StringBuilder declarations = new StringBuilder();

    String declarations() {
        return declarations.toString();
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Replaces the characters that a name in the text form cannot have. */
    static String clean(String name) {
        StringBuilder clean = new StringBuilder(name);
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c > 'z' || !(Character.isLetterOrDigit(c) || c == '.')) {
                clean.setCharAt(i, '_');
            }
        }
        return clean.toString();
    }

    /** The name of an object, with a suffix such as {@code ~2} if another has it already. */
    String unique(Object object, String sigil, String name) {
        String known = names.get(object);
        if (known == null) {
            known = sigil + clean(name);
            int count = taken.getOrDefault(known, 0) + 1;
            taken.put(known, count);
            known = count == 1 ? known : known + "~" + count;
            names.put(object, known);
        }
        return known;
    }

    String of(Type type) {
        if (type instanceof ArrayType array) {
            return "["
                    + (array.isUnsized() ? "?" : array.length())
                    + " x "
                    + of(array.element())
                    + "]";
        }
        if (type instanceof PointerType pointer) {
            return "*" + of(pointer.pointee());
        }
        if (!(type instanceof StructType struct)) {
            return type.toString();
        }
        if (!names.containsKey(struct)) {
            StringJoiner members = new StringJoiner(", ", " {", "}");
            for (StructType.Member member : struct.members()) {
                members.add(clean(member.name()) + ": " + of(member.type()));
            }
            declare("struct " + unique(struct, "!", struct.name()) + members);
        }
        return unique(struct, "!", struct.name());
    }

    String of(Constant constant) {
        Type type = constant.type();
        if (type.isPrimitive() && constant.isSplat()) {
            String number = number(constant);
            boolean plain =
                    type == ScalarType.BOOL
                            || type == ScalarType.I32
                            || (type == ScalarType.F32 && Double.isFinite(constant.asDouble()));
            return plain ? number : type + "(" + number + ")";
        }
        StringJoiner parts = new StringJoiner(", ", of(type) + "{", "}");
        for (int i = 0; !constant.isZero() && i < type.length(); i++) {
            parts.add(of(constant.element(i)));
        }
        return parts.toString();
    }

    private static String number(Constant splat) {
        ScalarType type = splat.type().scalar();
        if (type == ScalarType.BOOL) {
            return String.valueOf(!splat.isZero());
        }
        if (type.isInteger()) {
            return type.isSigned()
                    ? Long.toString(splat.signed())
                    : Long.toUnsignedString(splat.bits());
        }
        double value = splat.asDouble();
        if (!Double.isFinite(value)) {
            return "0x" + Long.toHexString(splat.bits());
        }
        return type.bits() == 64 ? Double.toString(value) : Float.toString((float) value);
    }

    String of(Memory memory) {
        boolean known = names.containsKey(memory);
        String name = unique(memory, "$", memory.name());
        if (!known) {
            String details =
                    switch (memory.kind()) {
                        case LOCAL, SHARED -> Integer.toString(memory.words());
                        case BUFFER -> memory.slot() + (memory.isReadOnly() ? " read_only" : "");
                        case TABLE -> words(memory);
                    };
            declare(word(memory.kind()) + " " + name + " " + details);
        }
        return name;
    }

    private static String words(Memory table) {
        StringJoiner words = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < table.words(); i++) {
            words.add("0x" + Integer.toHexString(table.word(i)));
        }
        return words.toString();
    }

    String of(Global global) {
        boolean known = names.containsKey(global);
        String name = unique(global, "@", global.name);
        if (!known) {
            String type = of(global.type);
            declare(
                    "global "
                            + name
                            + ": "
                            + type
                            + " "
                            + word(global.space)
                            + decorations(global));
        }
        return name;
    }

    private String decorations(Global global) {
        StringBuilder out = new StringBuilder();
        for (Global.Flag flag : global.flags) {
            out.append(' ').append(word(flag));
        }
        decorate(out, "set", global.set);
        decorate(out, "binding", global.binding);
        decorate(out, "location", global.location);
        decorate(out, "component", global.component);
        decorate(out, "offset", global.offset);
        if (global.builtin != null) {
            out.append(" builtin=").append(word(global.builtin));
        }
        if (global.format != null) {
            out.append(" format=").append(global.format);
        }
        if (global.initializer != null) {
            out.append(" initializer=").append(of(global.initializer));
        }
        if (global.layout != null) {
            out.append(" layout=").append(of(global.layout));
        }
        return out.toString();
    }

    private static void decorate(StringBuilder out, String name, int value) {
        if (value != Global.UNSET) {
            out.append(' ').append(name).append('=').append(value);
        }
    }

    private static String of(Layout layout) {
        StringJoiner out = new StringJoiner(" ", "(", ")");
        out.add(layout.size() + " " + layout.alignment() + " " + layout.stride());
        for (int i = 0; i < layout.parts().size(); i++) {
            String offset = layout.type() instanceof StructType ? layout.offset(i) + ":" : "";
            out.add(offset + of(layout.part(i)));
        }
        return out.toString();
    }

    private void declare(String line) {
        declarations.append(line).append('\n');
    }
}
