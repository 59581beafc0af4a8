package inga.lang.dialect;

import java.util.Locale;

/** A keyword that stands before a type. */
public enum Qualifier {
    PRECISE(Group.PRECISE, "gl400 es320 ARB_gpu_shader5 EXT_gpu_shader5"),
    INVARIANT(Group.INVARIANT, "gl120 es100"),
    SMOOTH(Group.INTERPOLATION, "gl130 es300"),
    FLAT(Group.INTERPOLATION, "gl130 es300 sk100"),
    NOPERSPECTIVE(Group.INTERPOLATION, "gl130 sk100 NV_shader_noperspective_interpolation"),
    LAYOUT(
            Group.LAYOUT,
            "gl140 es300 sk100 ARB_explicit_attrib_location ARB_uniform_buffer_object"
                    + " ARB_separate_shader_objects ARB_fragment_coord_conventions"
                    + " ARB_shading_language_420pack ARB_shader_image_load_store"
                    + " ARB_shader_atomic_counters ARB_shader_storage_buffer_object"
                    + " ARB_conservative_depth ARB_compute_shader"),
    CENTROID(Group.AUXILIARY, "gl120 es300"),
    SAMPLE(Group.AUXILIARY, "gl400 es320 ARB_gpu_shader5 OES_shader_multisample_interpolation"),
    CONST(Group.CONST, "gl110 es100 sk100"),
    IN(Group.STORAGE, "gl110 es100 sk100"),
    OUT(Group.STORAGE, "gl110 es100 sk100"),
    INOUT(Group.STORAGE, "gl110 es100 sk100"),
    ATTRIBUTE(Group.STORAGE, "gl110 es100-100"),
    VARYING(Group.STORAGE, "gl110 es100-100"),
    UNIFORM(Group.STORAGE, "gl110 es100 sk100"),
    BUFFER(Group.STORAGE, "gl430 es310 sk100 ARB_shader_storage_buffer_object"),
    SHARED(Group.STORAGE, "gl430 es310 ARB_compute_shader"),
    WORKGROUP(Group.STORAGE, "sk100"),
    COHERENT(Group.MEMORY, Group.MEMORY_RULE),
    VOLATILE(Group.MEMORY, Group.MEMORY_RULE),
    RESTRICT(Group.MEMORY, Group.MEMORY_RULE),
    READONLY(Group.MEMORY, Group.MEMORY_RULE + " sk100"),
    WRITEONLY(Group.MEMORY, Group.MEMORY_RULE + " sk100"),
    DEVICECOHERENT(Group.MEMORY, "KHR_memory_scope_semantics"),
    QUEUEFAMILYCOHERENT(Group.MEMORY, "KHR_memory_scope_semantics"),
    WORKGROUPCOHERENT(Group.MEMORY, "KHR_memory_scope_semantics"),
    SUBGROUPCOHERENT(Group.MEMORY, "KHR_memory_scope_semantics"),
    NONPRIVATE(Group.MEMORY, "KHR_memory_scope_semantics"),
    NONUNIFORM(Group.HINT, "EXT_nonuniform_qualifier"),
    INLINE(Group.HINT, "sk100"),
    NOINLINE(Group.HINT, "sk100"),
    LOWP(Group.PRECISION, Group.PRECISION_RULE),
    MEDIUMP(Group.PRECISION, Group.PRECISION_RULE),
    HIGHP(Group.PRECISION, Group.PRECISION_RULE);

    /** Kinds of qualifier, in the order in which the older versions of GLSL demand them. */
    public enum Group {
        PRECISE,
        INVARIANT,
        INTERPOLATION,
        LAYOUT,
        AUXILIARY,
        CONST,
        STORAGE,
        MEMORY,
        HINT,
        PRECISION;

        private static final String MEMORY_RULE =
                "gl420 es310 ARB_shader_image_load_store ARB_shader_storage_buffer_object";
        private static final String PRECISION_RULE = "gl120 es100 sk100";
    }

    private final Group group;
    private final String rule;
    private final String lowerCase = name().toLowerCase(Locale.ROOT);

    Qualifier(Group group, String rule) {
        this.group = group;
        this.rule = rule;
    }

    public Group group() {
        return group;
    }

    /** The dialects in which it is a keyword. */
    String rule() {
        return rule;
    }

    public String keyword() {
        return this == NONUNIFORM ? "nonuniformEXT" : lowerCase;
    }
}
