package inga.kernel;

import inga.kernel.texture.Sampler;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.MemorySegment;
import java.util.List;

/** What a handle stands for. Bindings form a tree, and nothing in it changes. */
public sealed interface Binding {
    /** How many bindings the tree has below this one. */
    default int descendants() {
        return 0;
    }

    /**
     * A shader with the values of its uniforms.
     *
     * @param handles by number; null where nothing is bound
     * @param inputs what supplies the colours that a colour filter or a blender takes, when it is
     *     used as a shader
     */
    record Shader(Unit unit, byte[] uniforms, @Nullable Binding[] handles, List<Binding> inputs)
            implements Binding {
        /** With the initial uniforms, and nothing bound. */
        public static Shader of(Unit unit) {
            return new Shader(
                    unit, unit.initialValues(), new Binding[unit.handles().size()], List.of());
        }

        @Override
        public int descendants() {
            int count = 0;
            for (Binding child : handles) {
                count += child == null ? 0 : 1 + child.descendants();
            }
            for (Binding input : inputs) {
                count += 1 + input.descendants();
            }
            return count;
        }
    }

    /** A texture, in the form that {@link inga.kernel.texture.Texels} gives it. */
    record Image(Sampler sampler, MemorySegment texels) implements Binding {}

    /** One premultiplied colour: red, green, blue and alpha. */
    record Solid(float[] rgba) implements Binding {}
}
