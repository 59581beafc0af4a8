package inga.lang.dialect;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The GLSL extensions that Inga implements. */
public final class Extensions {
    /** Each name without its {@code GL_}, then the names that turning it on turns on too. */
    private static final String TABLE =
            """
            AMD_gpu_shader_half_float EXT_shader_explicit_arithmetic_types_float16
            AMD_gpu_shader_int16 EXT_shader_explicit_arithmetic_types_int16
            ARB_arrays_of_arrays
            ARB_compute_shader
            ARB_conservative_depth
            ARB_cull_distance
            ARB_derivative_control
            ARB_draw_buffers
            ARB_draw_instanced
            ARB_enhanced_layouts
            ARB_explicit_attrib_location
            ARB_explicit_uniform_location
            ARB_fragment_coord_conventions
            ARB_gpu_shader5
            ARB_gpu_shader_fp64
            ARB_gpu_shader_int64
            ARB_sample_shading
            ARB_separate_shader_objects
            ARB_shader_atomic_counter_ops
            ARB_shader_atomic_counters
            ARB_shader_ballot
            ARB_shader_bit_encoding
            ARB_shader_draw_parameters
            ARB_shader_group_vote
            ARB_shader_image_load_store
            ARB_shader_image_size
            ARB_shader_precision
            ARB_shader_storage_buffer_object
            ARB_shader_texture_image_samples
            ARB_shader_texture_lod
            ARB_shading_language_420pack
            ARB_shading_language_include
            ARB_shading_language_packing
            ARB_texture_cube_map_array
            ARB_texture_gather
            ARB_texture_multisample
            ARB_texture_query_levels
            ARB_texture_query_lod
            ARB_texture_rectangle
            ARB_uniform_buffer_object
            ARB_vertex_attrib_64bit
            EXT_clip_cull_distance
            EXT_control_flow_attributes
            EXT_control_flow_attributes2 EXT_control_flow_attributes
            EXT_demote_to_helper_invocation
            EXT_device_group
            EXT_draw_buffers
            EXT_frag_depth
            EXT_gpu_shader5
            EXT_integer_dot_product
            EXT_maximal_reconvergence
            EXT_multiview
            EXT_nonuniform_qualifier
            EXT_null_initializer
            EXT_samplerless_texture_functions
            EXT_scalar_block_layout
            EXT_shader_16bit_storage
            EXT_shader_8bit_storage
            EXT_shader_atomic_float
            EXT_shader_atomic_float2
            EXT_shader_atomic_int64
            EXT_shader_explicit_arithmetic_types EXT_shader_explicit_arithmetic_types_int8 \
            EXT_shader_explicit_arithmetic_types_int16 EXT_shader_explicit_arithmetic_types_int32 \
            EXT_shader_explicit_arithmetic_types_int64 \
            EXT_shader_explicit_arithmetic_types_float16 \
            EXT_shader_explicit_arithmetic_types_float32 \
            EXT_shader_explicit_arithmetic_types_float64
            EXT_shader_explicit_arithmetic_types_float16
            EXT_shader_explicit_arithmetic_types_float32
            EXT_shader_explicit_arithmetic_types_float64
            EXT_shader_explicit_arithmetic_types_int16
            EXT_shader_explicit_arithmetic_types_int32
            EXT_shader_explicit_arithmetic_types_int64
            EXT_shader_explicit_arithmetic_types_int8
            EXT_shader_image_load_formatted
            EXT_shader_implicit_conversions
            EXT_shader_integer_mix
            EXT_shader_io_blocks
            EXT_shader_non_constant_global_initializers
            EXT_shader_subgroup_extended_types_float16
            EXT_shader_subgroup_extended_types_int16
            EXT_shader_subgroup_extended_types_int64
            EXT_shader_subgroup_extended_types_int8
            EXT_shader_texture_lod
            EXT_shadow_samplers
            EXT_subgroup_uniform_control_flow
            EXT_terminate_invocation
            EXT_texture_array
            EXT_texture_buffer
            EXT_texture_cube_map_array
            GOOGLE_cpp_style_line_directive
            GOOGLE_include_directive
            KHR_memory_scope_semantics
            KHR_shader_subgroup_arithmetic KHR_shader_subgroup_basic
            KHR_shader_subgroup_ballot KHR_shader_subgroup_basic
            KHR_shader_subgroup_basic
            KHR_shader_subgroup_clustered KHR_shader_subgroup_basic
            KHR_shader_subgroup_quad KHR_shader_subgroup_basic
            KHR_shader_subgroup_rotate KHR_shader_subgroup_basic
            KHR_shader_subgroup_shuffle KHR_shader_subgroup_basic
            KHR_shader_subgroup_shuffle_relative KHR_shader_subgroup_basic
            KHR_shader_subgroup_vote KHR_shader_subgroup_basic
            KHR_vulkan_glsl
            NV_shader_noperspective_interpolation
            OES_gpu_shader5 EXT_gpu_shader5
            OES_sample_variables
            OES_shader_image_atomic
            OES_shader_io_blocks EXT_shader_io_blocks
            OES_shader_multisample_interpolation
            OES_standard_derivatives
            OES_texture_3D
            OES_texture_buffer EXT_texture_buffer
            OES_texture_cube_map_array EXT_texture_cube_map_array
            OES_texture_storage_multisample_2d_array
            """;

    private static final String PREFIX = "GL_";
    private static final Map<String, String[]> ROWS = new LinkedHashMap<>();

    static {
        for (String line : TABLE.split("\n", 0)) {
            String[] row = line.split(" ", 0);
            ROWS.put(PREFIX + row[0], row);
        }
    }

    private Extensions() {}

    /** The full names of the extensions that a family is offered. */
    public static List<String> names(Dialect.Family family) {
        List<String> names = new ArrayList<>();
        for (String name : ROWS.keySet()) {
            if (isSupported(name, family)) {
                names.add(name);
            }
        }
        return names;
    }

    public static boolean isSupported(String name, Dialect.Family family) {
        return switch (family) {
            case SKSL -> false;
            case ES -> ROWS.containsKey(name) && !name.startsWith("GL_ARB_");
            case DESKTOP -> ROWS.containsKey(name);
        };
    }

    /** The short names, as rules have them, of {@code name} and of all that it turns on. */
    static List<String> implied(String name) {
        String[] row = ROWS.get(name);
        return row == null ? List.of() : List.of(row);
    }
}
