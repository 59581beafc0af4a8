package inga.ir;

import java.util.List;

/**
 * One shader in the high IR, as a front end gives it.
 *
 * @param globals every module-level variable in declaration order; built-ins only if they are used
 * @param functions the entry and all that it can call, callees first
 * @param entry starts by running the initializers of private globals. An SkSL effect's entry takes
 *     all the parameters of its kind and returns the colour; any other takes and returns nothing.
 * @param workgroupSize x, y and z of a compute shader; otherwise 1, 1, 1
 * @param exact whether the source forbids rewrites that change a floating-point value
 * @param originUpperLeft whether the fragment coordinate counts rows from the top
 * @param earlyFragmentTests whether the depth and stencil tests come before the shader
 */
public record Program(
        Stage stage,
        List<Global> globals,
        List<Function> functions,
        Function entry,
        List<Integer> workgroupSize,
        boolean exact,
        boolean originUpperLeft,
        boolean earlyFragmentTests) {

    /** The name of a Shadertoy-style shader's output, which is opaque even where it discards. */
    public static final String SHADERTOY_OUTPUT = "shadertoyColor";

    /** What a program is for. */
    public enum Stage {
        VERTEX,
        FRAGMENT,
        COMPUTE,
        /** An SkSL effect from a position to a colour. */
        SHADER,
        /** An SkSL effect from a colour to a colour. */
        COLOR_FILTER,
        /** An SkSL effect from a source and a destination colour to a colour. */
        BLENDER
    }
}
