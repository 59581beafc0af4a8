package inga;

import inga.ir.Program;

import java.util.Locale;

/** What a shader is for. The first three are GLSL's, and the others SkSL's. */
public enum Stage {
    VERTEX(Program.Stage.VERTEX),
    FRAGMENT(Program.Stage.FRAGMENT),
    COMPUTE(Program.Stage.COMPUTE),
    /** From a position to a colour. */
    SHADER(Program.Stage.SHADER),
    /** From a colour to a colour. */
    COLOR_FILTER(Program.Stage.COLOR_FILTER),
    /** From a source and a destination colour to a colour. */
    BLENDER(Program.Stage.BLENDER);

    final Program.Stage internal;

    Stage(Program.Stage internal) {
        this.internal = internal;
    }

    static Stage of(Program program) {
        return values()[program.stage().ordinal()];
    }

    public Language language() {
        return compareTo(SHADER) < 0 ? Language.GLSL : Language.SKSL;
    }

    /** How many colours it takes. */
    int inputs() {
        return this == BLENDER ? 2 : this == COLOR_FILTER ? 1 : 0;
    }

    /** The name as the command line has it, such as {@code color-filter}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
