package inga.lang.builtin;

import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Global.Space;
import inga.ir.Program.Stage;
import inga.lang.dialect.Dialect;
import inga.lang.tree.Qualifiers;
import inga.lang.tree.Variable;
import inga.source.Span;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** The built-in variables and constants. */
public final class BuiltinVariables {
    /** The least and the greatest constant offset of a texture lookup. */
    public static final int MIN_TEXEL_OFFSET = -8;

    public static final int MAX_TEXEL_OFFSET = 7;

    /** The most invocations in a workgroup. */
    public static final int MAX_INVOCATIONS = 1024;

    /**
     * A name, then {@code const} and the integers of its value, or a {@link Space}, a type and a
     * {@link Builtin} or a location.
     */
    private static final Table TABLE =
            new Table(
                    """
                    # vertex gl110 es100
                    gl_Position output f32x4 position
                    gl_PointSize output f32 point_size
                    # vertex gl110&opengl
                    gl_Vertex input f32x4 0
                    # vertex gl130&opengl es300&opengl
                    gl_VertexID input i32 vertex_index
                    # vertex gl140&opengl es300&opengl ARB_draw_instanced
                    gl_InstanceID input i32 instance_index
                    # vertex ARB_draw_instanced
                    gl_InstanceIDARB input i32 instance_index
                    # vertex vulkan
                    gl_VertexIndex input i32 vertex_index
                    gl_InstanceIndex input i32 instance_index
                    # vertex gl460
                    gl_BaseVertex input i32 base_vertex
                    gl_BaseInstance input i32 base_instance
                    gl_DrawID input i32 draw_index
                    # vertex ARB_shader_draw_parameters
                    gl_BaseVertexARB input i32 base_vertex
                    gl_BaseInstanceARB input i32 base_instance
                    gl_DrawIDARB input i32 draw_index
                    # vertex gl130 EXT_clip_cull_distance
                    gl_ClipDistance output f32[] clip_distance
                    # fragment gl130 EXT_clip_cull_distance
                    gl_ClipDistance input f32[] clip_distance
                    # vertex gl450 ARB_cull_distance EXT_clip_cull_distance
                    gl_CullDistance output f32[] cull_distance
                    # fragment gl450 ARB_cull_distance EXT_clip_cull_distance
                    gl_CullDistance input f32[] cull_distance
                    # fragment gl110 es100
                    gl_FragCoord input f32x4 frag_coord
                    gl_FrontFacing input bool front_facing
                    gl_PointCoord input f32x2 point_coord
                    # fragment gl110&opengl es100-100
                    gl_FragColor output f32x4 0
                    gl_FragData output f32x4[8] 0
                    # fragment gl110 es300
                    gl_FragDepth output f32 frag_depth
                    # fragment EXT_frag_depth
                    gl_FragDepthEXT output f32 frag_depth
                    # fragment gl150 es320
                    gl_PrimitiveID input i32 primitive_id
                    # fragment gl430 es320
                    gl_Layer input i32 layer
                    # fragment gl430
                    gl_ViewportIndex input i32 viewport_index
                    # fragment gl450 es310 EXT_demote_to_helper_invocation
                    gl_HelperInvocation input bool helper_invocation
                    # fragment gl400 es320 ARB_sample_shading OES_sample_variables
                    gl_SampleID input i32 sample_id
                    gl_SamplePosition input f32x2 sample_position
                    gl_SampleMask output i32[1] sample_mask
                    gl_NumSamples const 1
                    # fragment gl400 es320 ARB_gpu_shader5 OES_sample_variables
                    gl_SampleMaskIn input i32[1] sample_mask
                    # compute gl430 es310 ARB_compute_shader
                    gl_NumWorkGroups input u32x3 num_workgroups
                    gl_WorkGroupID input u32x3 workgroup_id
                    gl_LocalInvocationID input u32x3 local_invocation_id
                    gl_GlobalInvocationID input u32x3 global_invocation_id
                    gl_LocalInvocationIndex input u32 local_invocation_index
                    # compute KHR_shader_subgroup_basic
                    gl_NumSubgroups input u32 num_subgroups
                    gl_SubgroupID input u32 subgroup_id
                    # any KHR_shader_subgroup_basic
                    gl_SubgroupSize input u32 subgroup_size
                    gl_SubgroupInvocationID input u32 subgroup_invocation_id
                    # any KHR_shader_subgroup_ballot
                    gl_SubgroupEqMask input u32x4 subgroup_eq_mask
                    gl_SubgroupGeMask input u32x4 subgroup_ge_mask
                    gl_SubgroupGtMask input u32x4 subgroup_gt_mask
                    gl_SubgroupLeMask input u32x4 subgroup_le_mask
                    gl_SubgroupLtMask input u32x4 subgroup_lt_mask
                    # any ARB_shader_ballot
                    gl_SubGroupSizeARB input u32 subgroup_size
                    gl_SubGroupInvocationARB input u32 subgroup_invocation_id
                    gl_SubGroupEqMaskARB input u32x4 subgroup_eq_mask
                    gl_SubGroupGeMaskARB input u32x4 subgroup_ge_mask
                    gl_SubGroupGtMaskARB input u32x4 subgroup_gt_mask
                    gl_SubGroupLeMaskARB input u32x4 subgroup_le_mask
                    gl_SubGroupLtMaskARB input u32x4 subgroup_lt_mask
                    # any gl110&opengl es100&opengl
                    gl_DepthRange uniform depth_range
                    # vertex,fragment EXT_multiview
                    gl_ViewIndex input i32 view_index
                    # any EXT_device_group
                    gl_DeviceIndex input i32 device_index
                    # any toy
                    iResolution uniform f32x3
                    iTime uniform f32
                    iTimeDelta uniform f32
                    iFrame uniform i32
                    iFrameRate uniform f32
                    iChannelTime uniform f32[4]
                    iChannelResolution uniform f32x3[4]
                    iMouse uniform f32x4
                    iDate uniform f32x4
                    iSampleRate uniform f32
                    iChannel0 uniform sampler
                    iChannel1 uniform sampler
                    iChannel2 uniform sampler
                    iChannel3 uniform sampler
                    # any gl110 es100
                    gl_MaxVertexAttribs const 16
                    gl_MaxVertexTextureImageUnits const 32
                    gl_MaxCombinedTextureImageUnits const 96
                    gl_MaxTextureImageUnits const 32
                    gl_MaxDrawBuffers const 8
                    # any gl410 es100
                    gl_MaxVertexUniformVectors const 1024
                    gl_MaxFragmentUniformVectors const 1024
                    # any gl410 es100-100
                    gl_MaxVaryingVectors const 32
                    # any es300
                    gl_MaxVertexOutputVectors const 32
                    gl_MaxFragmentInputVectors const 32
                    # any gl110
                    gl_MaxVertexUniformComponents const 4096
                    gl_MaxFragmentUniformComponents const 4096
                    gl_MaxVaryingFloats const 128
                    gl_MaxClipPlanes const 8
                    gl_MaxLights const 8
                    gl_MaxTextureUnits const 8
                    gl_MaxTextureCoords const 8
                    # any gl130 es300
                    gl_MinProgramTexelOffset const -8
                    gl_MaxProgramTexelOffset const 7
                    # any gl130
                    gl_MaxVaryingComponents const 128
                    # any gl130 EXT_clip_cull_distance
                    gl_MaxClipDistances const 8
                    # any gl450 ARB_cull_distance EXT_clip_cull_distance
                    gl_MaxCullDistances const 8
                    gl_MaxCombinedClipAndCullDistances const 8
                    # any gl150
                    gl_MaxVertexOutputComponents const 128
                    gl_MaxFragmentInputComponents const 128
                    # any gl410
                    gl_MaxViewports const 1
                    # any gl440 ARB_enhanced_layouts
                    gl_MaxTransformFeedbackBuffers const 4
                    gl_MaxTransformFeedbackInterleavedComponents const 64
                    # any gl450 es320 OES_sample_variables
                    gl_MaxSamples const 4
                    # any gl420 es310 ARB_shader_image_load_store
                    gl_MaxImageUnits const 32
                    gl_MaxImageSamples const 0
                    gl_MaxVertexImageUniforms const 32
                    gl_MaxFragmentImageUniforms const 32
                    gl_MaxCombinedImageUniforms const 64
                    gl_MaxCombinedImageUnitsAndFragmentOutputs const 40
                    gl_MaxCombinedShaderOutputResources const 40
                    # any gl420 es310 ARB_shader_atomic_counters
                    gl_MaxVertexAtomicCounters const 4096
                    gl_MaxFragmentAtomicCounters const 4096
                    gl_MaxCombinedAtomicCounters const 4096
                    gl_MaxAtomicCounterBindings const 16
                    gl_MaxVertexAtomicCounterBuffers const 16
                    gl_MaxFragmentAtomicCounterBuffers const 16
                    gl_MaxCombinedAtomicCounterBuffers const 16
                    gl_MaxAtomicCounterBufferSize const 16384
                    # any gl430 es310 ARB_compute_shader
                    gl_MaxComputeWorkGroupCount const 65535 65535 65535
                    gl_MaxComputeWorkGroupSize const 1024 1024 1024
                    gl_MaxComputeUniformComponents const 4096
                    gl_MaxComputeTextureImageUnits const 32
                    gl_MaxComputeImageUniforms const 32
                    gl_MaxComputeAtomicCounters const 4096
                    gl_MaxComputeAtomicCounterBuffers const 16
                    # any KHR_memory_scope_semantics
                    gl_ScopeDevice const 1
                    gl_ScopeWorkgroup const 2
                    gl_ScopeSubgroup const 3
                    gl_ScopeInvocation const 4
                    gl_ScopeQueueFamily const 5
                    gl_SemanticsRelaxed const 0
                    gl_SemanticsAcquire const 2
                    gl_SemanticsRelease const 4
                    gl_SemanticsAcquireRelease const 8
                    gl_SemanticsMakeAvailable const 8192
                    gl_SemanticsMakeVisible const 16384
                    gl_SemanticsVolatile const 32768
                    gl_StorageSemanticsNone const 0
                    gl_StorageSemanticsBuffer const 64
                    gl_StorageSemanticsShared const 256
                    gl_StorageSemanticsImage const 2048
                    gl_StorageSemanticsOutput const 4096
                    """);

    private BuiltinVariables() {}

    /** A new variable for a built-in name, first used at {@code span}; null if there is none. */
    public static @Nullable Variable create(
            String name, Dialect dialect, @Nullable Stage stage, Span span) {
        for (Table.Row row : TABLE.rows(name)) {
            if (row.holds(dialect, stage)) {
                String[] columns = row.rest().split(" ", 0);
                return columns[0].equals("const")
                        ? constant(name, columns, span)
                        : variable(name, columns, span);
            }
        }
        return null;
    }

    /** Why a variable that other dialects or stages have is not here; null for any other name. */
    public static @Nullable String whyAbsent(String name, Dialect dialect) {
        return name.startsWith("gl_") ? TABLE.whyAbsent(name, dialect) : null;
    }

    public static List<String> names(Dialect dialect, @Nullable Stage stage) {
        return TABLE.names(dialect, stage);
    }

    private static Variable constant(String name, String[] columns, Span span) {
        List<Constant> parts = new ArrayList<>();
        for (int i = 1; i < columns.length; i++) {
            parts.add(Constant.i32(Integer.parseInt(columns[i])));
        }
        Constant value =
                parts.size() == 1 ? parts.getFirst() : Constant.composite(type("i32x3"), parts);
        Variable variable = new Variable(name, value.type(), new Qualifiers(), null, span);
        variable.value = value;
        return variable;
    }

    private static Variable variable(String name, String[] columns, Span span) {
        Space space = Table.constant(Space.values(), columns[0]);
        Variable variable = new Variable(name, type(columns[1]), new Qualifiers(), space, span);
        if (variable.type instanceof StructType) {
            List<Constant> range = List.of(Constant.f32(0), Constant.f32(1), Constant.f32(1));
            variable.preset = Constant.composite(variable.type, range);
        } else if (columns.length > 2 && columns[2].equals("0")) {
            variable.qualifiers =
                    variable.qualifiers.with(new Qualifiers.Entry("location", 0, span));
        } else if (columns.length > 2) {
            variable.builtin = Table.constant(Builtin.values(), columns[2]);
        }
        return variable;
    }

    private static Type type(String text) {
        int bracket = text.indexOf('[');
        if (bracket >= 0) {
            int length = text.endsWith("[]") ? ArrayType.UNSIZED : text.charAt(bracket + 1) - '0';
            return new ArrayType(type(text.substring(0, bracket)), length);
        }
        return switch (text) {
            case "sampler" ->
                    new OpaqueType(
                            OpaqueType.Kind.SAMPLED_TEXTURE,
                            OpaqueType.Shape.D2,
                            ScalarType.F32,
                            false,
                            false,
                            false);
            case "depth_range" ->
                    new StructType(
                            "gl_DepthRangeParameters",
                            List.of(
                                    new StructType.Member("near", ScalarType.F32),
                                    new StructType.Member("far", ScalarType.F32),
                                    new StructType.Member("diff", ScalarType.F32)));
            default -> Generic.NONE.resolve(text);
        };
    }
}
