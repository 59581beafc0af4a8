package inga.emit;

import inga.ir.Global;
import inga.ir.Program;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.Layouts;
import inga.types.MatrixType;
import inga.types.StructType;
import inga.types.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes the qualifiers of GLSL's interface variables and blocks. */
final class Qualifiers {
    private final Output out;
    private final Program.Stage stage;

    Qualifiers(Output out, Program.Stage stage) {
        this.out = out;
        this.stage = stage;
    }

    /** All that precedes the type. {@code layout} holds what is known already, and is added to. */
    String of(Global global, List<String> layout) {
        if (global.set > 0) {
            throw out.refuse("a descriptor set other than 0");
        }
        if (global.binding != Global.UNSET && out.keeps(Since.GL420, "a binding")) {
            layout.add("binding = " + global.binding);
        }
        if (global.space == Global.Space.INPUT || global.space == Global.Space.OUTPUT) {
            Type part = global.type instanceof ArrayType array ? array.element() : global.type;
            if (!part.isPrimitive() || !part.scalar().isFloat()) {
                out.require(Since.ES3, "the type of '" + global.name + "'");
            }
        }
        if (global.format != null) {
            layout.add(global.format);
        }
        return ofMember(global, layout) + storage(global) + " ";
    }

    /** What a member of a block can have too. */
    String ofMember(Global global, List<String> layout) {
        if (global.location != Global.UNSET && out.keeps(locations(global), "a location")) {
            layout.add("location = " + global.location);
        }
        if (global.component != Global.UNSET) {
            out.require(Since.desktop(440), "'component'");
            layout.add("component = " + global.component);
        }
        if (global.index != Global.UNSET) {
            out.require(Since.desktop(0), "'index'");
            layout.add("index = " + global.index);
        }
        StringBuilder text = new StringBuilder();
        if (!layout.isEmpty()) {
            text.append("layout(").append(String.join(", ", layout)).append(") ");
        }
        if (global.flags.contains(Global.Flag.INVARIANT) && global.space == Global.Space.OUTPUT) {
            text.append("invariant ");
        }
        for (Global.Flag flag : global.flags) {
            String word = flag.name().replace("_", "").toLowerCase(Locale.ROOT);
            switch (flag) {
                case COLOR, INVARIANT -> {
                    continue;
                }
                case NO_PERSPECTIVE -> out.require(Since.desktop(0), "'" + word + "'");
                case SAMPLE -> out.require(Since.PER_SAMPLE, "'" + word + "'");
                default -> out.require(Since.ES3, "'" + word + "'");
            }
            text.append(word).append(' ');
        }
        return text.toString();
    }

    private Since locations(Global global) {
        if (global.space == Global.Space.UNIFORM) {
            return Since.GL430;
        }
        boolean outermost = (global.space == Global.Space.INPUT) == (stage == Program.Stage.VERTEX);
        return outermost ? Since.ES3 : new Since(410, 310, Since.NEVER);
    }

    private String storage(Global global) {
        boolean old = !out.has(Since.ES3);
        return switch (global.space) {
            case INPUT -> !old ? "in" : stage == Program.Stage.VERTEX ? "attribute" : "varying";
            case OUTPUT -> old ? "varying" : "out";
            case SHARED -> "shared";
            case STORAGE_BLOCK -> "buffer";
            default -> "uniform";
        };
    }

    /** The standard by which a block's members are laid out. */
    Layouts.Standard standard(Global block, Layout layout) {
        boolean storage = block.space == Global.Space.STORAGE_BLOCK;
        out.require(storage ? Since.GL430 : Since.ES3, storage ? "a buffer" : "a uniform block");
        Layouts.Standard found = null;
        for (Layouts.Standard standard :
                List.of(Layouts.Standard.STD430, Layouts.Standard.STD140)) {
            boolean fits = storage || standard == Layouts.Standard.STD140;
            for (int i = 0; i < layout.parts().size(); i++) {
                Layout part = layout.part(i);
                Layout standing = Layouts.of(part.type(), standard, isRowMajor(part));
                fits &= agree(part, standing) && layout.offset(i) % standing.alignment() == 0;
                fits &= i == 0 || layout.offset(i) >= layout.offset(i - 1);
            }
            if (fits && (found == null || isPacked(layout, standard))) {
                found = standard;
            }
            if (fits && isPacked(layout, standard)) {
                break;
            }
        }
        if (found == null) {
            throw out.refuse("the layout of the block '" + layout.type() + "'");
        }
        return found;
    }

    private static boolean agree(Layout a, Layout b) {
        boolean same = a.stride() == b.stride() && a.offsets().equals(b.offsets());
        for (int i = 0; same && i < a.parts().size(); i++) {
            same = agree(a.parts().get(i), b.parts().get(i));
        }
        return same;
    }

    /** Whether the members lie where a standard puts them without being told. */
    static boolean isPacked(Layout block, Layouts.Standard standard) {
        List<Layouts.Placement> placements = new ArrayList<>();
        for (Layout part : block.parts()) {
            placements.add(new Layouts.Placement(isRowMajor(part)));
        }
        return Layouts.block((StructType) block.type(), standard, placements, false)
                .offsets()
                .equals(block.offsets());
    }

    static boolean isRowMajor(Layout layout) {
        if (layout.type() instanceof MatrixType matrix) {
            return layout.stride() == matrix.scalar().bits() / Byte.SIZE;
        }
        for (Layout part : layout.parts()) {
            if (isRowMajor(part)) {
                return true;
            }
        }
        return false;
    }
}
