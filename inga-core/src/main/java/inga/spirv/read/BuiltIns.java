package inga.spirv.read;

import inga.ir.Builtin;
import inga.ir.Global;
import inga.ir.Program;
import inga.spirv.BuiltIn;
import inga.spirv.Grammar;
import inga.spirv.Instruction;
import inga.types.ArrayType;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

/** What each built-in variable is in the IR, and where it may be used. */
final class BuiltIns {
    // Where a variable is an input or an output.
    private static final int VERTEX_IN = 1;
    private static final int FRAGMENT_IN = 2;
    private static final int COMPUTE_IN = 4;
    private static final int VERTEX_OUT = 8;
    private static final int FRAGMENT_OUT = 16;
    private static final int ANY_IN = VERTEX_IN | FRAGMENT_IN | COMPUTE_IN;
    private static final int PASSED_ON = VERTEX_OUT | FRAGMENT_IN;

    private static final Type INT = ScalarType.I32;
    private static final Type INT3 = VectorType.of(ScalarType.I32, 3);
    private static final Type INT4 = VectorType.of(ScalarType.I32, 4);
    private static final Type FLOAT = ScalarType.F32;
    private static final Type FLOAT2 = VectorType.of(ScalarType.F32, 2);
    private static final Type FLOAT4 = VectorType.of(ScalarType.F32, 4);
    private static final Type FLOATS = new ArrayType(FLOAT, ArrayType.UNSIZED);
    private static final Type INTS = new ArrayType(INT, ArrayType.UNSIZED);

    private record Row(Builtin builtin, Type type, int places) {}

    private BuiltIns() {}

    /** The built-in that a variable with this decoration is, once {@code user} uses it. */
    static Builtin of(int value, Global variable, Program.Stage stage, Instruction user) {
        Row row = row(value);
        if (row == null) {
            throw Index.unsupported(user, "BuiltIn", value);
        }
        boolean output = variable.space == Global.Space.OUTPUT;
        int place = (output ? VERTEX_OUT : VERTEX_IN) << stage.ordinal();
        if ((row.places & place) == 0 || !(output || variable.space == Global.Space.INPUT)) {
            throw user.fault(
                    "this stage has no such " + Grammar.of("BuiltIn").name(value) + " variable");
        }
        boolean fits =
                row.type instanceof ArrayType wanted
                        ? variable.type instanceof ArrayType array
                                && Step.alike(array.element(), wanted.element())
                        : Step.alike(variable.type, row.type);
        if (!fits) {
            throw user.fault(Grammar.of("BuiltIn").name(value) + " must be a " + row.type);
        }
        return row.builtin;
    }

    private static @Nullable Row row(int value) {
        return switch (value) {
            case BuiltIn.Position -> new Row(Builtin.POSITION, FLOAT4, VERTEX_OUT);
            case BuiltIn.PointSize -> new Row(Builtin.POINT_SIZE, FLOAT, VERTEX_OUT);
            case BuiltIn.ClipDistance -> new Row(Builtin.CLIP_DISTANCE, FLOATS, PASSED_ON);
            case BuiltIn.CullDistance -> new Row(Builtin.CULL_DISTANCE, FLOATS, PASSED_ON);
            case BuiltIn.VertexIndex, BuiltIn.VertexId ->
                    new Row(Builtin.VERTEX_INDEX, INT, VERTEX_IN);
            case BuiltIn.InstanceIndex, BuiltIn.InstanceId ->
                    new Row(Builtin.INSTANCE_INDEX, INT, VERTEX_IN);
            case BuiltIn.BaseVertex -> new Row(Builtin.BASE_VERTEX, INT, VERTEX_IN);
            case BuiltIn.BaseInstance -> new Row(Builtin.BASE_INSTANCE, INT, VERTEX_IN);
            case BuiltIn.DrawIndex -> new Row(Builtin.DRAW_INDEX, INT, VERTEX_IN);
            case BuiltIn.ViewIndex -> new Row(Builtin.VIEW_INDEX, INT, VERTEX_IN | FRAGMENT_IN);
            case BuiltIn.DeviceIndex -> new Row(Builtin.DEVICE_INDEX, INT, ANY_IN);
            case BuiltIn.FragCoord -> new Row(Builtin.FRAG_COORD, FLOAT4, FRAGMENT_IN);
            case BuiltIn.FrontFacing -> new Row(Builtin.FRONT_FACING, ScalarType.BOOL, FRAGMENT_IN);
            case BuiltIn.PointCoord -> new Row(Builtin.POINT_COORD, FLOAT2, FRAGMENT_IN);
            case BuiltIn.FragDepth -> new Row(Builtin.FRAG_DEPTH, FLOAT, FRAGMENT_OUT);
            case BuiltIn.HelperInvocation ->
                    new Row(Builtin.HELPER_INVOCATION, ScalarType.BOOL, FRAGMENT_IN);
            case BuiltIn.PrimitiveId -> new Row(Builtin.PRIMITIVE_ID, INT, FRAGMENT_IN);
            case BuiltIn.Layer -> new Row(Builtin.LAYER, INT, PASSED_ON);
            case BuiltIn.ViewportIndex -> new Row(Builtin.VIEWPORT_INDEX, INT, PASSED_ON);
            case BuiltIn.SampleId -> new Row(Builtin.SAMPLE_ID, INT, FRAGMENT_IN);
            case BuiltIn.SamplePosition -> new Row(Builtin.SAMPLE_POSITION, FLOAT2, FRAGMENT_IN);
            case BuiltIn.SampleMask ->
                    new Row(Builtin.SAMPLE_MASK, INTS, FRAGMENT_IN | FRAGMENT_OUT);
            case BuiltIn.NumWorkgroups -> new Row(Builtin.NUM_WORKGROUPS, INT3, COMPUTE_IN);
            case BuiltIn.WorkgroupId -> new Row(Builtin.WORKGROUP_ID, INT3, COMPUTE_IN);
            case BuiltIn.LocalInvocationId ->
                    new Row(Builtin.LOCAL_INVOCATION_ID, INT3, COMPUTE_IN);
            case BuiltIn.LocalInvocationIndex ->
                    new Row(Builtin.LOCAL_INVOCATION_INDEX, INT, COMPUTE_IN);
            case BuiltIn.GlobalInvocationId ->
                    new Row(Builtin.GLOBAL_INVOCATION_ID, INT3, COMPUTE_IN);
            case BuiltIn.NumSubgroups -> new Row(Builtin.NUM_SUBGROUPS, INT, COMPUTE_IN);
            case BuiltIn.SubgroupId -> new Row(Builtin.SUBGROUP_ID, INT, COMPUTE_IN);
            case BuiltIn.SubgroupSize -> new Row(Builtin.SUBGROUP_SIZE, INT, ANY_IN);
            case BuiltIn.SubgroupLocalInvocationId ->
                    new Row(Builtin.SUBGROUP_INVOCATION_ID, INT, ANY_IN);
            case BuiltIn.SubgroupEqMask -> new Row(Builtin.SUBGROUP_EQ_MASK, INT4, ANY_IN);
            case BuiltIn.SubgroupGeMask -> new Row(Builtin.SUBGROUP_GE_MASK, INT4, ANY_IN);
            case BuiltIn.SubgroupGtMask -> new Row(Builtin.SUBGROUP_GT_MASK, INT4, ANY_IN);
            case BuiltIn.SubgroupLeMask -> new Row(Builtin.SUBGROUP_LE_MASK, INT4, ANY_IN);
            case BuiltIn.SubgroupLtMask -> new Row(Builtin.SUBGROUP_LT_MASK, INT4, ANY_IN);
            default -> null;
        };
    }
}
