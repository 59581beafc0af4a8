package inga.kernel.compute;

import inga.ir.Function;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Subgroup;
import inga.kernel.Binding;
import inga.kernel.Pipeline;
import inga.kernel.Plan;
import inga.source.Refusal;

import java.nio.ByteBuffer;
import java.util.List;

/** A compute shader on its way to a kernel that takes a {@link GroupRange}. */
public final class ComputeKernel {
    public static final int MAX_INVOCATIONS = 1024;
    public static final long MAX_BUFFER_BYTES = (long) Integer.BYTES * Memory.MAX_WORDS;

    /** About as many operations of single invocations as take the time to wake a thread. */
    private static final int WORTH_A_THREAD = 200_000;

    private final Extent size;
    private final Pipeline pipeline;
    private final ComputeHarness harness;
    private final Function invocation;
    private final Usage usage;

    /**
     * The kernel for one back end.
     *
     * @param grain the fewest workgroups that are worth handing to a thread
     */
    public record Wrapped(Function kernel, int lanes, int grain) {}

    /**
     * Makes the code of one invocation.
     *
     * @param overlapping whether a write to one buffer may change another
     */
    public ComputeKernel(Plan plan, Ports ports, boolean overlapping, Pipeline pipeline) {
        this.pipeline = pipeline;
        size = workgroupSize(plan.root().unit().program());
        harness = new ComputeHarness(ports, size, overlapping);
        Function code = pipeline.invocation(plan, harness);
        if (pipeline.optimizes()) {
            code = SplitCounters.run(code, pipeline.exact());
            pipeline.passes().after("split-counters", code, Op.Level.MACRO);
        }
        invocation = code;
        usage = new Usage(invocation);
        usage.maySpin |= usage.loops && harness.usesCoherent();
    }

    /** Refuses a workgroup that is too large. */
    public static Extent workgroupSize(Program program) {
        List<Integer> lengths = program.workgroupSize();
        long volume = 1;
        for (int length : lengths) {
            volume *= length;
            if (volume < 1 || volume > MAX_INVOCATIONS) {
                throw new Refusal(
                        null, "a workgroup must have 1 to " + MAX_INVOCATIONS + " invocations");
            }
        }
        return new Extent(lengths.get(0), lengths.get(1), lengths.get(2));
    }

    public static Plan plan(Binding.Shader shader, Ports ports) {
        int count = ports.all().size();
        return new Plan(shader, 2 * Integer.BYTES * count, count);
    }

    /** Notes the size of a port's buffer in the little-endian parameter block. */
    public static void putSize(ByteBuffer parameters, Port port, long bytes) {
        int at = Integer.BYTES * ComputeHarness.sizeWord(port);
        parameters.putInt(at, (int) (bytes / Integer.BYTES));
        parameters.putInt(at + Integer.BYTES, (int) (bytes % Integer.BYTES));
    }

    /** Core ops, inputs and barriers. */
    public Function invocation() {
        return invocation;
    }

    /** The ports that need a buffer, of their fixed size or more. */
    public List<Port> touched() {
        return harness.touched();
    }

    /** Makes the kernel, with at most a number of lanes: a power of two, 16 or more. */
    public Wrapped wrap(int mostLanes) {
        Tiling tiling = Tiling.choose(size, usage, usage.subgroups ? Subgroup.SIZE : mostLanes);
        Function kernel = pipeline.kernel(Wrapper.run(invocation, usage, tiling, pipeline.exact()));
        int grain = usage.loops ? 1 : WORTH_A_THREAD / size.volume() / invocation.valueCount();
        return new Wrapped(kernel, tiling.lanes(), Math.max(tiling.groups(), grain));
    }
}
