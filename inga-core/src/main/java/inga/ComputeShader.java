package inga;

import inga.ir.Subgroup;
import inga.kernel.Binding;
import inga.kernel.compute.ComputeKernel;
import inga.kernel.compute.Extent;
import inga.kernel.compute.Port;
import inga.source.Refusal;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A GLSL or SPIR-V compute shader with its buffers and uniforms, ready to dispatch.
 *
 * {@snippet :
 * ComputeShader scale = ComputeShader.compile(Path.of("scale.comp"));
 * float[] data = new float[4096];
 * scale.with("factor", 2.5).withBuffer(0, data).dispatch(data.length / 64);
 * }
 *
 * <p>A shader never changes, so threads may share it: each {@code with} method gives a cheap copy,
 * and all copies share their machine code. Dispatching one copy again is cheapest of all.
 *
 * <p>A native {@link MemorySegment} is used in place. An array, or a segment of one, is copied in
 * for each dispatch, and back if the shader can write it. Buffers may overlap. A name, a binding or
 * a value that does not fit the shader is an {@link IllegalArgumentException}.
 */
public final class ComputeShader implements AutoCloseable {
    /** The invocations in a subgroup, on every back end. */
    public static final int SUBGROUP_SIZE = Subgroup.SIZE;

    /** The largest buffer: just under 8 GiB. */
    public static final long MAX_BUFFER_BYTES = ComputeKernel.MAX_BUFFER_BYTES;

    private final Dispatcher dispatcher;
    private final Binding.Shader uniforms;
    private final BoundBuffers buffers;

    /** Threads may race to make this; it is immutable, and any of theirs will do. */
    private Dispatcher.@Nullable Launch launch;

    private ComputeShader(Dispatcher dispatcher, Binding.Shader uniforms, BoundBuffers buffers) {
        this.dispatcher = dispatcher;
        this.uniforms = uniforms;
        this.buffers = buffers;
    }

    /** Compiles a file of any name. */
    public static ComputeShader compile(Path file) throws IOException {
        return compile(ShaderSource.read(file, Stage.COMPUTE));
    }

    public static ComputeShader compile(ShaderSource source) {
        return compile(source, Options.DEFAULT);
    }

    /**
     * Compiles a source. Specialization constants are among the options.
     *
     * @throws ShaderException if it has errors, or is of another stage
     */
    public static ComputeShader compile(ShaderSource source, Options options) {
        Parsed parsed = Parsed.toRun(source, options);
        Stage stage = Stage.of(parsed.program());
        if (stage != Stage.COMPUTE) {
            throw parsed.failure(new Refusal(null, "a " + stage + " shader cannot be dispatched"));
        }
        try {
            Dispatcher dispatcher = new Dispatcher(parsed, options);
            return new ComputeShader(
                    dispatcher, Uniforms.initial(parsed), new BoundBuffers(dispatcher.ports));
        } catch (Refusal refusal) {
            throw parsed.failure(refusal);
        }
    }

    /**
     * Sets a loose uniform, a push constant, or a member of a uniform block that has no buffer; or
     * a part of one, such as {@code lights[2].colour}. It takes one number for each scalar,
     * matrices column by column. What is not set is zero.
     */
    public ComputeShader with(String name, double... values) {
        return set(name, Uniforms.numbers(values));
    }

    public ComputeShader with(String name, float[] values) {
        return set(name, Uniforms.numbers(values));
    }

    public ComputeShader with(String name, int[] values) {
        return set(name, Uniforms.numbers(values));
    }

    public ComputeShader with(String name, long[] values) {
        return set(name, Uniforms.numbers(values));
    }

    /** Binds a {@code sampler2D}. The texture's top row is at {@code v = 0}. */
    public ComputeShader with(String name, Texture texture) {
        return new ComputeShader(dispatcher, Uniforms.bind(uniforms, name, texture), buffers);
    }

    /**
     * Binds a buffer in set 0. Where OpenGL gives one number to several things, it stands for the
     * storage block, else the uniform block, else the atomic counters; bind the others by name.
     */
    public ComputeShader withBuffer(int binding, MemorySegment data) {
        return withBuffer(0, binding, 0, data);
    }

    public ComputeShader withBuffer(int binding, float[] data) {
        return withBuffer(binding, MemorySegment.ofArray(data));
    }

    public ComputeShader withBuffer(int binding, int[] data) {
        return withBuffer(binding, MemorySegment.ofArray(data));
    }

    public ComputeShader withBuffer(int binding, byte[] data) {
        return withBuffer(binding, MemorySegment.ofArray(data));
    }

    public ComputeShader withBuffer(int set, int binding, MemorySegment data) {
        return withBuffer(set, binding, 0, data);
    }

    /** Binds one element of an array of blocks. */
    public ComputeShader withBuffer(int set, int binding, int element, MemorySegment data) {
        return with(buffers.bind(set, binding, element, data));
    }

    /**
     * Binds a buffer by the name of its block or instance, as in {@code Lights} or {@code
     * layers[1]}, or of an atomic counter in it.
     */
    public ComputeShader withBuffer(String name, MemorySegment data) {
        return with(buffers.bind(name, data));
    }

    public ComputeShader withBuffer(String name, float[] data) {
        return withBuffer(name, MemorySegment.ofArray(data));
    }

    public ComputeShader withBuffer(String name, int[] data) {
        return withBuffer(name, MemorySegment.ofArray(data));
    }

    public ComputeShader withBuffer(String name, byte[] data) {
        return withBuffer(name, MemorySegment.ofArray(data));
    }

    /**
     * Sets the push constants to a copy of some bytes, of which those beyond the block are ignored.
     */
    public ComputeShader withPushConstants(MemorySegment bytes) {
        return with(buffers.push(bytes));
    }

    /** Makes the machine code and checks the buffers now, rather than at the first dispatch. */
    public ComputeShader prepare() {
        launch();
        return this;
    }

    public void dispatch(int x) {
        dispatch(x, 1, 1);
    }

    public void dispatch(int x, int y) {
        dispatch(x, y, 1);
    }

    /**
     * Runs x by y by z workgroups, and returns when they are done.
     *
     * @throws ShaderException before anything runs, if a block that the shader uses has no buffer
     *     or one that is smaller than its fixed part
     * @throws ShaderStoppedException at the time limit, or if this thread is interrupted
     * @throws IllegalArgumentException if a count is negative, or a global id would pass 32 bits
     */
    public void dispatch(int x, int y, int z) {
        dispatcher.run(launch(), x, y, z);
    }

    /**
     * Stores numbers in a member of a bound buffer, or a part of one, as its block's layout asks.
     * An unsized array takes any number of whole elements.
     */
    public void write(String name, double... values) {
        buffers.write(name, Uniforms.numbers(values));
    }

    public void write(String name, float[] values) {
        buffers.write(name, Uniforms.numbers(values));
    }

    public void write(String name, int[] values) {
        buffers.write(name, Uniforms.numbers(values));
    }

    public void write(String name, long[] values) {
        buffers.write(name, Uniforms.numbers(values));
    }

    /** The scalars of a member of a bound buffer, or of a part of one. */
    public double[] read(String name) {
        List<Number> numbers = buffers.read(name);
        double[] values = new double[numbers.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = numbers.get(i).doubleValue();
        }
        return values;
    }

    /** Likewise, and exact for 64-bit integers. Floats are cut towards zero. */
    public long[] readLongs(String name) {
        List<Number> numbers = buffers.read(name);
        long[] values = new long[numbers.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = numbers.get(i).longValue();
        }
        return values;
    }

    /**
     * The bytes that a block needs with a number of elements in its unsized array, if it has one.
     */
    public long sizeOf(String block, long elements) {
        if (elements < 0) {
            throw new IllegalArgumentException("an array cannot have " + elements + " elements");
        }
        return dispatcher.ports.named(block).bytesWith(elements);
    }

    /** Whether the shader declares something that takes a buffer there. */
    public boolean hasBinding(int set, int binding, int element) {
        return !dispatcher.ports.at(set, binding, element).isEmpty();
    }

    public boolean hasPushConstants() {
        for (Port port : dispatcher.ports.all()) {
            if (port.kind == Port.Kind.PUSH_CONSTANTS) {
                return true;
            }
        }
        return false;
    }

    /** The name of each block, and of the first atomic counter of each binding. */
    public List<String> blocks() {
        return dispatcher.ports.names();
    }

    /** The names that {@link #with(String, double...)} takes. */
    public List<String> uniforms() {
        List<String> names = new ArrayList<>(Uniforms.names(uniforms.unit()));
        names.addAll(buffers.uniformNames());
        return List.copyOf(names);
    }

    /** The number of invocations along x, y and z. */
    public List<Integer> workgroupSize() {
        Extent size = dispatcher.size;
        return List.of(size.x(), size.y(), size.z());
    }

    /** The back end in use; never {@link Backend#AUTO}. */
    public Backend backend() {
        return Backend.of(dispatcher.options.engine());
    }

    public List<Diagnostic> warnings() {
        return dispatcher.parsed.diagnostics();
    }

    /**
     * Frees the machine code of this shader and all its copies, once their running dispatches end.
     * Without this, the code is freed when they are unreachable.
     */
    @Override
    public void close() {
        dispatcher.close();
    }

    private ComputeShader with(BoundBuffers changed) {
        return new ComputeShader(dispatcher, uniforms, changed);
    }

    private ComputeShader set(String name, List<Number> values) {
        BoundBuffers changed = buffers.set(name, values, uniforms.unit());
        return changed != null
                ? with(changed)
                : new ComputeShader(dispatcher, Uniforms.set(uniforms, name, values), buffers);
    }

    private Dispatcher.Launch launch() {
        Dispatcher.Launch known = launch;
        Dispatcher.Launch ready =
                known == null ? dispatcher.prepare(uniforms, buffers) : known.settled();
        launch = ready;
        return ready;
    }
}
