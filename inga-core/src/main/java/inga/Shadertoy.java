package inga;

import inga.ir.Program;
import inga.kernel.Binding;
import inga.kernel.Member;
import inga.kernel.Plan;
import inga.kernel.Unit;
import inga.types.ArrayType;
import inga.types.Type;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Fills the inputs that Shadertoy's shaders expect, in shaders that declare or use them. */
final class Shadertoy {
    static final double FRAME_RATE = 60;

    private static final double SAMPLE_RATE = 44_100;
    private static final String RESOLUTION = "iResolution";
    private static final String CHANNEL_SIZES = "iChannelResolution";
    private static final List<String> CHANNELS =
            List.of("iChannel0", "iChannel1", "iChannel2", "iChannel3");
    private static final List<String> INPUTS =
            List.of(
                    RESOLUTION,
                    CHANNEL_SIZES,
                    "iTime",
                    "iTimeDelta",
                    "iFrame",
                    "iFrameRate",
                    "iChannelTime",
                    "iMouse",
                    "iDate",
                    "iSampleRate");

    private Shadertoy() {}

    /** Whether a name is an input of the site's that a fragment shader happens not to use. */
    static boolean isUnused(Unit unit, String name) {
        return unit.program().stage() == Program.Stage.FRAGMENT
                && (INPUTS.contains(name) || CHANNELS.contains(name))
                && Uniforms.declared(unit, name) == null
                && !Uniforms.handleNames(unit).contains(name);
    }

    /** Sets the clock. The date is fixed, so that a picture depends on its inputs alone. */
    static Binding.Shader at(Binding.Shader shader, double time, int frame, double rate) {
        Binding.Shader copy = copy(shader, shader.uniforms().clone());
        set(copy, "iTime", time);
        set(copy, "iFrame", frame);
        set(copy, "iFrameRate", rate);
        set(copy, "iTimeDelta", 1 / rate);
        set(copy, "iChannelTime", time, time, time, time);
        set(copy, "iDate", 2000, 0, 1, time);
        set(copy, "iSampleRate", SAMPLE_RATE);
        return copy;
    }

    /** Sets only {@code iTime}. */
    static Binding.Shader at(Binding.Shader shader, double time) {
        Binding.Shader copy = copy(shader, shader.uniforms().clone());
        set(copy, "iTime", time);
        return copy;
    }

    /** Notes the size of a texture that has been bound to a name. */
    static Binding.Shader bound(Binding.Shader shader, String name, Texture texture) {
        Member sizes = Uniforms.declared(shader.unit(), CHANNEL_SIZES);
        int channel = CHANNELS.indexOf(name);
        if (channel < 0 || sizes == null || channel >= sizes.type().length()) {
            return shader;
        }
        byte[] uniforms = shader.uniforms().clone();
        Member size =
                new Member(name, sizes.layout().part(channel), sizes.layout().offset(channel));
        fill(ByteBuffer.wrap(uniforms), size, sizes.offset(), texture.width(), texture.height(), 1);
        return copy(shader, uniforms);
    }

    /** Gives the picture's size to each shader of a tree whose resolution has not been set. */
    static void resolve(Plan plan, Plan.Node node, int width, int height) {
        if (!(node.binding() instanceof Binding.Shader shader)) {
            return;
        }
        Member resolution = Uniforms.declared(shader.unit(), RESOLUTION);
        if (resolution != null && isZero(shader.uniforms(), resolution)) {
            fill(plan.parameters(), resolution, node.place(), width, height, 1, 0);
        }
        for (Plan.Node child : node.handles()) {
            if (child != null) {
                resolve(plan, child, width, height);
            }
        }
        for (Plan.Node input : node.inputs()) {
            resolve(plan, input, width, height);
        }
    }

    private static void set(Binding.Shader fresh, String name, double... values) {
        Member member = Uniforms.declared(fresh.unit(), name);
        if (member != null) {
            fill(ByteBuffer.wrap(fresh.uniforms()), member, 0, values);
        }
    }

    /**
     * Writes as many values as a uniform takes, unless its type shows that it is something else.
     */
    private static void fill(ByteBuffer memory, Member member, long base, double... values) {
        Type type = member.type() instanceof ArrayType array ? array.element() : member.type();
        int count = member.type().scalarCount();
        if (count > values.length || !type.isPrimitive() || type.scalar().bits() < 32) {
            return;
        }
        List<Number> numbers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            numbers.add(type.scalar().isFloat() ? (Number) values[i] : (Number) (int) values[i]);
        }
        new Member(member.name(), member.layout(), base + member.offset()).write(memory, numbers);
    }

    private static boolean isZero(byte[] uniforms, Member member) {
        for (int i = 0; i < member.layout().size(); i++) {
            if (uniforms[(int) member.offset() + i] != 0) {
                return false;
            }
        }
        return true;
    }

    private static Binding.Shader copy(Binding.Shader shader, byte[] uniforms) {
        return new Binding.Shader(shader.unit(), uniforms, shader.handles(), shader.inputs());
    }
}
