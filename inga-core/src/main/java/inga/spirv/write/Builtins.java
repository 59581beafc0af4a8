package inga.spirv.write;

import inga.ir.Builtin;
import inga.spirv.BuiltIn;
import inga.spirv.Capability;

/** SPIR-V's numbers for the built-in variables. */
final class Builtins {
    private Builtins() {}

    /** Asks for what a built-in needs, and gives its number. */
    static int declare(Builtin builtin, Output out) {
        switch (builtin) {
            case CLIP_DISTANCE -> out.need(Capability.ClipDistance);
            case CULL_DISTANCE -> out.need(Capability.CullDistance);
            case BASE_VERTEX, BASE_INSTANCE, DRAW_INDEX ->
                    out.need(Capability.DrawParameters, "SPV_KHR_shader_draw_parameters", 3);
            case VIEW_INDEX -> out.need(Capability.MultiView, "SPV_KHR_multiview", 3);
            case DEVICE_INDEX -> out.need(Capability.DeviceGroup, "SPV_KHR_device_group", 3);
            case PRIMITIVE_ID, LAYER -> out.need(Capability.Geometry);
            case VIEWPORT_INDEX -> out.need(Capability.MultiViewport);
            case SAMPLE_ID, SAMPLE_POSITION -> out.need(Capability.SampleRateShading);
            case NUM_SUBGROUPS, SUBGROUP_ID, SUBGROUP_SIZE, SUBGROUP_INVOCATION_ID ->
                    out.needSubgroups(Capability.GroupNonUniform);
            case SUBGROUP_EQ_MASK,
                    SUBGROUP_GE_MASK,
                    SUBGROUP_GT_MASK,
                    SUBGROUP_LE_MASK,
                    SUBGROUP_LT_MASK ->
                    out.needSubgroups(Capability.GroupNonUniformBallot);
            default -> {}
        }
        return switch (builtin) {
            case POSITION -> BuiltIn.Position;
            case POINT_SIZE -> BuiltIn.PointSize;
            case CLIP_DISTANCE -> BuiltIn.ClipDistance;
            case CULL_DISTANCE -> BuiltIn.CullDistance;
            case VERTEX_INDEX -> BuiltIn.VertexIndex;
            case INSTANCE_INDEX -> BuiltIn.InstanceIndex;
            case BASE_VERTEX -> BuiltIn.BaseVertex;
            case BASE_INSTANCE -> BuiltIn.BaseInstance;
            case DRAW_INDEX -> BuiltIn.DrawIndex;
            case VIEW_INDEX -> BuiltIn.ViewIndex;
            case DEVICE_INDEX -> BuiltIn.DeviceIndex;
            case FRAG_COORD -> BuiltIn.FragCoord;
            case FRONT_FACING -> BuiltIn.FrontFacing;
            case POINT_COORD -> BuiltIn.PointCoord;
            case FRAG_DEPTH -> BuiltIn.FragDepth;
            case HELPER_INVOCATION -> BuiltIn.HelperInvocation;
            case PRIMITIVE_ID -> BuiltIn.PrimitiveId;
            case LAYER -> BuiltIn.Layer;
            case VIEWPORT_INDEX -> BuiltIn.ViewportIndex;
            case SAMPLE_ID -> BuiltIn.SampleId;
            case SAMPLE_POSITION -> BuiltIn.SamplePosition;
            case SAMPLE_MASK -> BuiltIn.SampleMask;
            case NUM_WORKGROUPS -> BuiltIn.NumWorkgroups;
            case WORKGROUP_ID -> BuiltIn.WorkgroupId;
            case LOCAL_INVOCATION_ID -> BuiltIn.LocalInvocationId;
            case LOCAL_INVOCATION_INDEX -> BuiltIn.LocalInvocationIndex;
            case GLOBAL_INVOCATION_ID -> BuiltIn.GlobalInvocationId;
            case NUM_SUBGROUPS -> BuiltIn.NumSubgroups;
            case SUBGROUP_ID -> BuiltIn.SubgroupId;
            case SUBGROUP_SIZE -> BuiltIn.SubgroupSize;
            case SUBGROUP_INVOCATION_ID -> BuiltIn.SubgroupLocalInvocationId;
            case SUBGROUP_EQ_MASK -> BuiltIn.SubgroupEqMask;
            case SUBGROUP_GE_MASK -> BuiltIn.SubgroupGeMask;
            case SUBGROUP_GT_MASK -> BuiltIn.SubgroupGtMask;
            case SUBGROUP_LE_MASK -> BuiltIn.SubgroupLeMask;
            case SUBGROUP_LT_MASK -> BuiltIn.SubgroupLtMask;
        };
    }
}
