package inga.kernel;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives each binding of a tree its place in a kernel's buffers. Slot 0 is the read-only parameter
 * block with all uniforms. A kernel made for one plan runs any other with an equal {@link #shape}.
 */
public final class Plan {
    public static final int PARAMETERS = 0;

    /**
     * A binding in its place.
     *
     * @param place an image's slot, or the byte offset of anything else in the parameter block
     */
    public record Node(Binding binding, int place, @Nullable Node[] handles, List<Node> inputs) {
        /** The unit of a node that is a shader. */
        public Unit unit() {
            return ((Binding.Shader) binding).unit();
        }
    }

    private static final Node[] NO_NODES = {};

    private final List<Object> shape = new ArrayList<>();
    private final List<MemorySegment> buffers = new ArrayList<>();
    private final Node root;
    private byte[] parameters;
    private int used;
    private boolean exact;

    /**
     * Plans a tree.
     *
     * @param ownBytes how much of the start of the parameter block the stage keeps for itself
     * @param ownSlots how many slots from 1 on the stage keeps for itself
     */
    public Plan(Binding.Shader tree, int ownBytes, int ownSlots) {
        used = ownBytes + Long.BYTES - 1 & -Long.BYTES;
        parameters = new byte[used + tree.uniforms().length];
        for (int slot = 0; slot <= ownSlots; slot++) {
            buffers.add(MemorySegment.NULL);
        }
        root = add(tree);
        buffers.set(PARAMETERS, MemorySegment.ofArray(parameters));
    }

    public Node root() {
        return root;
    }

    /** All that the code depends on, to be compared with {@code equals}. */
    public List<Object> shape() {
        return shape;
    }

    /** Whether any shader of the tree forbids rewrites that change a value. */
    public boolean isExact() {
        return exact;
    }

    /** The parameter block, for the stage to fill its own part. */
    public ByteBuffer parameters() {
        return ByteBuffer.wrap(parameters).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** A new array of the buffers by slot, in which the stage's own are still empty. */
    public MemorySegment[] buffers() {
        return buffers.toArray(new MemorySegment[0]);
    }

    private Node add(Binding binding) {
        if (binding instanceof Binding.Image image) {
            shape.add(image.sampler());
            buffers.add(image.texels());
            return new Node(binding, buffers.size() - 1, NO_NODES, List.of());
        }
        if (binding instanceof Binding.Solid solid) {
            shape.add(Binding.Solid.class);
            ByteBuffer colour = ByteBuffer.allocate(4 * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            colour.asFloatBuffer().put(solid.rgba());
            return new Node(binding, append(colour.array()), NO_NODES, List.of());
        }
        Binding.Shader shader = (Binding.Shader) binding;
        shape.add(shader.unit());
        shape.add(shader.inputs().size());
        exact |= shader.unit().program().exact();
        int place = append(shader.uniforms());
        @Nullable Node[] handles = new Node[shader.handles().length];
        for (int i = 0; i < handles.length; i++) {
            Binding bound = shader.handles()[i];
            if (bound == null) {
                shape.add(Void.class);
            } else {
                handles[i] = add(bound);
            }
        }
        List<Node> inputs = new ArrayList<>();
        for (Binding input : shader.inputs()) {
            inputs.add(add(input));
        }
        return new Node(binding, place, handles, inputs);
    }

    private int append(byte[] values) {
        int place = used;
        used = Math.addExact(used, values.length);
        if (used > parameters.length) {
            parameters = Arrays.copyOf(parameters, Math.max(used, 2 * parameters.length));
        }
        System.arraycopy(values, 0, parameters, place, values.length);
        return place;
    }
}
