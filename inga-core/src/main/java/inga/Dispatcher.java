package inga;

import inga.kernel.Binding;
import inga.kernel.Plan;
import inga.kernel.compute.ComputeKernel;
import inga.kernel.compute.Extent;
import inga.kernel.compute.GroupRange;
import inga.kernel.compute.Port;
import inga.kernel.compute.Ports;
import inga.runtime.Engine;
import inga.runtime.Executable;
import inga.runtime.Limits;
import inga.runtime.Stopped;
import inga.runtime.Work;
import inga.runtime.Worker;
import inga.source.Refusal;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Compiles and runs the kernels that all copies of one {@link ComputeShader} share. */
final class Dispatcher {
    /**
     * A kernel with its buffers, checked.
     *
     * @param constants the slots of the arrays that hold uniforms, which each run has to copy
     */
    record Launch(
            Executable executable,
            int grain,
            MemorySegment[] buffers,
            List<Integer> constants,
            Limits limits) {
        /** With the uniforms in native memory, which pays if it is run more than once. */
        Launch settled() {
            if (constants.isEmpty()) {
                return this;
            }
            Arena arena = Arena.ofAuto();
            MemorySegment[] moved = buffers.clone();
            for (int slot : constants) {
                moved[slot] =
                        arena.allocate(moved[slot].byteSize(), Long.BYTES).copyFrom(moved[slot]);
            }
            return new Launch(executable, grain, moved, List.of(), limits);
        }
    }

    private record Kernel(Executable executable, int grain, List<Port> touched)
            implements KernelCache.Kernel {}

    private record Compile(Plan plan, Ports ports, boolean overlapping, Options options)
            implements Callable<Kernel> {
        @Override
        public Kernel call() {
            ComputeKernel code = new ComputeKernel(plan, ports, overlapping, options.pipeline());
            Engine engine = options.engine();
            ComputeKernel.Wrapped wrapped = code.wrap(engine.lanesFor(code.invocation()));
            return new Kernel(
                    engine.load(wrapped.kernel(), wrapped.lanes(), options.targetOptions()),
                    wrapped.grain(),
                    code.touched());
        }
    }

    private record Groups(int x, int y, int z) implements Work {
        @Override
        public void run(Worker worker, long from, long to) {
            for (long first = from; first < to; ) {
                int length = (int) Math.min(to - first, Integer.MAX_VALUE);
                int[] arguments = GroupRange.arguments(x, y, z, first, length);
                for (int i = 0; i < arguments.length; i++) {
                    worker.setArgument(i, arguments[i]);
                }
                worker.call();
                first += length;
            }
        }
    }

    final Parsed parsed;
    final Options options;
    final Ports ports;
    final Extent size;
    private final KernelCache<Kernel> kernels;

    /** Refuses a shader that passes a limit. */
    Dispatcher(Parsed parsed, Options options) {
        this.parsed = parsed;
        this.options = options;
        ports = new Ports(parsed.program());
        size = ComputeKernel.workgroupSize(parsed.program());
        kernels = new KernelCache<>(parsed);
    }

    Launch prepare(Binding.Shader uniforms, BoundBuffers bound) {
        Plan plan = ComputeKernel.plan(uniforms, ports);
        boolean overlapping = bound.overlap();
        Kernel kernel =
                kernels.get(
                        List.of(plan.shape(), overlapping),
                        new Compile(plan, ports, overlapping, options));
        MemorySegment[] buffers = plan.buffers();
        List<Integer> constants = new ArrayList<>(List.of(Plan.PARAMETERS));
        for (Port port : kernel.touched) {
            if (!bound.isCallers(port)) {
                constants.add(port.slot);
            }
            buffers[port.slot] = checked(port, bound);
            ComputeKernel.putSize(plan.parameters(), port, buffers[port.slot].byteSize());
        }
        return new Launch(kernel.executable, kernel.grain, buffers, constants, options.limits());
    }

    void run(Launch launch, int x, int y, int z) {
        long layer = count(x, size.x()) * count(y, size.y());
        if (count(z, size.z()) > 0 && layer > Long.MAX_VALUE / z) {
            throw new IllegalArgumentException("a dispatch must have fewer than 2^63 workgroups");
        }
        try {
            launch.executable.run(
                    launch.buffers, layer * z, launch.grain, launch.limits, new Groups(x, y, z));
        } catch (Stopped stopped) {
            throw new ShaderStoppedException(stopped, parsed.name());
        }
    }

    void close() {
        kernels.close();
    }

    private MemorySegment checked(Port port, BoundBuffers bound) {
        MemorySegment buffer = bound.get(port);
        String fault;
        if (buffer == null) {
            fault = " is used, but no buffer is bound to it";
        } else if (buffer.byteSize() < port.fixedBytes()) {
            fault =
                    " needs "
                            + port.fixedBytes()
                            + " bytes, but its buffer has "
                            + buffer.byteSize();
        } else {
            return buffer;
        }
        throw parsed.failure(new Refusal(port.global.span, port + fault));
    }

    private static long count(int groups, int length) {
        long most = Math.min((1L << Integer.SIZE) / length, Integer.MAX_VALUE);
        if (groups < 0 || groups > most) {
            throw new IllegalArgumentException(
                    "a number of workgroups must be from 0 to " + most + ", not " + groups);
        }
        return groups;
    }
}
