package inga.kernel;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Global;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Value;
import inga.kernel.texture.Sampling;
import inga.lower.Resources;
import inga.opt.Inline;
import inga.source.Refusal;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Joins a tree of shaders, children and textures into one function, and places its uniforms. */
public final class Linker implements Resources {
    public static final VectorType COLOR = VectorType.of(ScalarType.F32, 4);

    /**
     * The pixel that an invocation is for.
     *
     * @param centre its position as the shader is given it
     * @param column may lie at or past {@code columns}, and then stands for the last one
     */
    public record Pixel(Value centre, Value column, Value columns, Value row) {}

    /** What a fragment shader does when it drops its outputs. */
    record Discard(Value dropped, Construct end) {}

    /** A global of one node: a shader may be in the tree twice, with different uniforms. */
    private record Origin(Global global, Plan.Node node) {}

    private final Harness harness;
    private final Memory parameters = Memory.buffer("parameters", Plan.PARAMETERS, true);
    private final Map<Plan.Node, Map<Global, Global>> copies = new IdentityHashMap<>();
    private final Map<Global, Origin> origins = new IdentityHashMap<>();
    private final Map<Plan.Node, Memory> textures = new IdentityHashMap<>();
    private @Nullable Pixel pixel;
    private @Nullable Discard discard;
    private long linked;

    Linker(Harness harness) {
        this.harness = harness;
    }

    /** Lets a child image that is evaluated at the pixel's own centre be read without filtering. */
    public void setPixel(Pixel pixel) {
        this.pixel = pixel;
    }

    /** Makes {@code discard} set a {@code bool} variable and leave a construct. */
    public void setDiscard(Value dropped, Construct end) {
        discard = new Discard(dropped, end);
    }

    /** Builds a shader's entry at the cursor, and gives its result. */
    public Value call(Builder b, Plan.Node shader, List<Value> arguments) {
        return call(b, shader, arguments, Map.of());
    }

    /** Likewise, with pointers that stand for some of the shader's globals. */
    public Value call(
            Builder b, Plan.Node shader, List<Value> arguments, Map<Global, Value> pointers) {
        Unit unit = shader.unit();
        linked += unit.inlined().valueCount();
        checkSize(b);
        Map<Global, Value> all = new IdentityHashMap<>(pointers);
        if (unit.program().stage().compareTo(Program.Stage.SHADER) >= 0) {
            // Each evaluation of an effect starts afresh.
            for (Global global : unit.program().globals()) {
                if (global.space == Global.Space.PRIVATE) {
                    all.put(global, variable(b, global.type, global.name));
                }
            }
        }
        List<Value> converted = new ArrayList<>();
        for (Value argument : arguments) {
            Type wanted = unit.inlined().params().get(converted.size()).type();
            converted.add(b.op(Op.CONVERT, wanted, argument));
        }
        return new Link(this, shader, all, b).call(converted);
    }

    /** The {@link #COLOR} that a binding has at a position. */
    public Value shade(Builder b, Plan.Node node, Value position) {
        if (node.binding() instanceof Binding.Image) {
            Sampling image = sampling(b, node);
            return pixel != null && position == pixel.centre()
                    ? image.atCentre(position, pixel.column(), pixel.columns(), pixel.row())
                    : image.atPosition(position);
        }
        if (node.binding() instanceof Binding.Solid) {
            Value[] parts = new Value[COLOR.length()];
            for (int i = 0; i < parts.length; i++) {
                Value index = Constant.i32(node.place() / Float.BYTES + i);
                parts[i] = b.load(ScalarType.F32, parameters(b), index, Constant.TRUE);
            }
            return b.op(Op.CONSTRUCT, COLOR, parts);
        }
        List<Value> arguments = new ArrayList<>();
        for (Plan.Node input : node.inputs()) {
            arguments.add(shade(b, input, position));
        }
        Value color = call(b, node, arguments.isEmpty() ? List.of(position) : arguments);
        return b.op(Op.CONVERT, COLOR, color);
    }

    /** The parameter block. */
    public Value parameters(Builder b) {
        return b.memory(parameters);
    }

    /** A pointer to a new variable that is zero. */
    public static Value variable(Builder b, Type type, String name) {
        return b.emit(Op.VAR, new PointerType(type), 0, name);
    }

    @Override
    public Placement place(Global global, int element, Builder builder) {
        Origin origin = origins.get(global);
        if (origin == null) {
            return harness.place(global, element, builder);
        }
        Member member =
                Objects.requireNonNull(origin.node.unit().placement(origin.global, element));
        long offset = origin.node.place() + member.offset();
        return new Placement(parameters(builder), offset, member.layout(), Constant.i32(0));
    }

    /** The global that stands for one of a node's program. */
    Global global(Plan.Node node, Global global) {
        if (node.unit().placement(global, 0) == null) {
            return global;
        }
        Map<Global, Global> own = copies.get(node);
        if (own == null) {
            own = new IdentityHashMap<>();
            copies.put(node, own);
        }
        Global copy = own.get(global);
        if (copy == null) {
            copy = new Global(global.name, global.type, global.space, global.span);
            copy.layout = global.layout;
            own.put(global, copy);
            origins.put(copy, new Origin(global, node));
        }
        return copy;
    }

    Sampling sampling(Builder b, Plan.Node image) {
        checkSize(b);
        Memory memory = textures.get(image);
        if (memory == null) {
            memory = Memory.buffer("texture" + image.place(), image.place(), true);
            textures.put(image, memory);
        }
        return new Sampling(b, ((Binding.Image) image.binding()).sampler(), b.memory(memory));
    }

    Discard discard() {
        return Objects.requireNonNull(discard);
    }

    private void checkSize(Builder b) {
        if (Math.max(linked, b.function().valueCount()) > 2L * Inline.MAX_SIZE) {
            throw new Refusal(
                    b.span(),
                    "the shader is too large: with its children and textures inlined, it has more"
                            + " than "
                            + 2 * Inline.MAX_SIZE
                            + " operations");
        }
    }
}
