package inga.lang.check;

import inga.lang.tree.Qualifiers;

import org.jspecify.annotations.Nullable;

import java.util.Locale;

/** What can stand in a {@code layout}: in which dialects, and on which declarations. */
enum LayoutName {
    LOCATION(
            "gl330 es300 vulkan ARB_explicit_attrib_location ARB_separate_shader_objects"
                    + " ARB_explicit_uniform_location",
            true,
            Site.VARYING,
            Site.IO_BLOCK,
            Site.IO_MEMBER,
            Site.UNIFORM,
            Site.TEXTURE,
            Site.IMAGE),
    COMPONENT(Rules.ENHANCED, true, Site.VARYING, Site.IO_MEMBER),
    INDEX("gl330 ARB_explicit_attrib_location", true, Site.VARYING),
    BINDING(
            "gl420 es310 vulkan ARB_shading_language_420pack ARB_shader_atomic_counters"
                    + " ARB_shader_image_load_store ARB_shader_storage_buffer_object",
            true,
            Site.BLOCK,
            Site.TEXTURE,
            Site.IMAGE,
            Site.COUNTER),
    SET("vulkan", true, Site.BLOCK, Site.TEXTURE, Site.IMAGE),
    OFFSET(
            "gl420 es310 vulkan ARB_enhanced_layouts ARB_shader_atomic_counters",
            true,
            Site.MEMBER,
            Site.COUNTER),
    ALIGN(Rules.ENHANCED, true, Site.BLOCK, Site.MEMBER),
    PUSH_CONSTANT("vulkan", false, Site.BLOCK),
    INPUT_ATTACHMENT_INDEX("vulkan", true, Site.IMAGE),
    CONSTANT_ID("vulkan gl460", true, Site.CONSTANT),
    SHARED(Rules.GLSL, false, Site.BLOCK, Site.BLOCK_DEFAULT),
    PACKED(Rules.GLSL, false, Site.BLOCK, Site.BLOCK_DEFAULT),
    STD140(Rules.GLSL, false, Site.BLOCK, Site.BLOCK_DEFAULT),
    STD430(
            "gl430 es310 vulkan ARB_shader_storage_buffer_object",
            false,
            Site.BLOCK,
            Site.BLOCK_DEFAULT),
    SCALAR("EXT_scalar_block_layout", false, Site.BLOCK, Site.BLOCK_DEFAULT),
    ROW_MAJOR(Rules.GLSL, false, Site.BLOCK, Site.BLOCK_DEFAULT, Site.MEMBER),
    COLUMN_MAJOR(Rules.GLSL, false, Site.BLOCK, Site.BLOCK_DEFAULT, Site.MEMBER),
    LOCAL_SIZE_X(Rules.GLSL, true, Site.WORKGROUP),
    LOCAL_SIZE_Y(Rules.GLSL, true, Site.WORKGROUP),
    LOCAL_SIZE_Z(Rules.GLSL, true, Site.WORKGROUP),
    LOCAL_SIZE_X_ID("vulkan", true, Site.WORKGROUP),
    LOCAL_SIZE_Y_ID("vulkan", true, Site.WORKGROUP),
    LOCAL_SIZE_Z_ID("vulkan", true, Site.WORKGROUP),
    EARLY_FRAGMENT_TESTS("gl420 es310 ARB_shader_image_load_store", false, Site.FRAGMENT_DEFAULT),
    ORIGIN_UPPER_LEFT(Rules.COORDINATES, false, Site.FRAG_COORD),
    PIXEL_CENTER_INTEGER(Rules.COORDINATES, false, Site.FRAG_COORD),
    DEPTH_ANY(Rules.DEPTH, false, Site.FRAG_DEPTH),
    DEPTH_GREATER(Rules.DEPTH, false, Site.FRAG_DEPTH),
    DEPTH_LESS(Rules.DEPTH, false, Site.FRAG_DEPTH),
    DEPTH_UNCHANGED(Rules.DEPTH, false, Site.FRAG_DEPTH),
    XFB_BUFFER(
            Rules.ENHANCED, true, Site.VARYING, Site.IO_BLOCK, Site.IO_MEMBER, Site.OUTPUT_DEFAULT),
    XFB_STRIDE(
            Rules.ENHANCED, true, Site.VARYING, Site.IO_BLOCK, Site.IO_MEMBER, Site.OUTPUT_DEFAULT),
    XFB_OFFSET(Rules.ENHANCED, true, Site.VARYING, Site.IO_BLOCK, Site.IO_MEMBER),
    COLOR("sk100", false, Site.UNIFORM),
    /** Any of the formats of an image. */
    FORMAT("gl420 es310 ARB_shader_image_load_store", false, Site.IMAGE, Site.IMAGE_PARAMETER);

    /** A kind of declaration. */
    enum Site {
        NONE,
        CONSTANT,
        /** An input or an output. */
        VARYING,
        UNIFORM,
        TEXTURE,
        IMAGE,
        IMAGE_PARAMETER,
        COUNTER,
        BLOCK,
        MEMBER,
        IO_BLOCK,
        IO_MEMBER,
        BLOCK_DEFAULT,
        WORKGROUP,
        FRAGMENT_DEFAULT,
        OUTPUT_DEFAULT,
        FRAG_COORD,
        FRAG_DEPTH
    }

    private static final class Rules {
        static final String GLSL = "gl110 es100";
        static final String ENHANCED = "gl440 vulkan ARB_enhanced_layouts";
        static final String COORDINATES = "gl150 ARB_fragment_coord_conventions";
        static final String DEPTH = "gl420 ARB_conservative_depth";
    }

    private static final String FORMATS =
            " rgba32f rgba16f rg32f rg16f r11f_g11f_b10f r32f r16f rgba16 rgb10_a2 rgba8 rg16 rg8"
                    + " r16 r8 rgba16_snorm rgba8_snorm rg16_snorm rg8_snorm r16_snorm r8_snorm"
                    + " rgba32i rgba16i rgba8i rg32i rg16i rg8i r32i r16i r8i rgba32ui rgba16ui"
                    + " rgb10_a2ui rgba8ui rg32ui rg16ui rg8ui r32ui r16ui r8ui ";

    final String rule;
    final boolean takesValue;
    private final int sites;

    LayoutName(String rule, boolean takesValue, Site... sites) {
        this.rule = rule;
        this.takesValue = takesValue;
        int bits = 0;
        for (Site site : sites) {
            bits |= 1 << site.ordinal();
        }
        this.sites = bits;
    }

    static @Nullable LayoutName of(String text) {
        for (LayoutName name : values()) {
            if (name != FORMAT && name.text().equals(text)) {
                return name;
            }
        }
        return FORMATS.contains(" " + text + " ") ? FORMAT : null;
    }

    boolean fits(Site site) {
        return (sites & 1 << site.ordinal()) != 0;
    }

    /** The key of its entry in {@link Qualifiers#layout}. */
    String key() {
        return switch (this) {
            case SHARED, PACKED, STD140, STD430, SCALAR -> Qualifiers.PACKING;
            case ROW_MAJOR, COLUMN_MAJOR -> Qualifiers.MATRIX_ORDER;
            default -> text();
        };
    }

    private String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
