package inga.kernel.compute;

import static inga.ir.Constant.i32;

import inga.ir.Builder;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.source.Refusal;

import java.util.List;

/** Wraps the low IR of one invocation in the loops over a {@link GroupRange}. */
final class Wrapper {
    static final int MAX_SHARED_BYTES = 1 << 20;

    private final Function invocation;
    private final Usage usage;
    private final Tiling tiling;
    private final Builder b;

    private Wrapper(Function invocation, Usage usage, Tiling tiling, Simplifier simplifier) {
        this.invocation = invocation;
        this.usage = usage;
        this.tiling = tiling;
        b = new Builder(invocation.emptyCopy(), simplifier);
    }

    /** Makes the kernel. The simplifier must build nothing but core ops. */
    static Function run(Function invocation, Usage usage, Tiling tiling, Simplifier simplifier) {
        long bytes = 0;
        for (Memory memory : usage.shared) {
            bytes += (long) Integer.BYTES * memory.words();
        }
        if (bytes > MAX_SHARED_BYTES) {
            throw new Refusal(
                    null,
                    "the shared variables take "
                            + bytes
                            + " bytes; the limit is "
                            + MAX_SHARED_BYTES);
        }
        Wrapper wrapper = new Wrapper(invocation, usage, tiling, simplifier);
        wrapper.rows();
        return wrapper.b.finish();
    }

    private void rows() {
        Construct rows =
                b.beginLoop(
                        List.of(
                                b.argument(GroupRange.FIRST),
                                b.argument(GroupRange.FIRST + 1),
                                b.argument(GroupRange.FIRST + 2),
                                b.argument(GroupRange.LENGTH)));
        Value x = rows.params().get(0);
        Value y = rows.params().get(1);
        Value z = rows.params().get(2);
        Value left = rows.params().get(3);
        Value inRow = b.op(Op.UMIN, b.op(Op.ISUB, b.argument(GroupRange.COUNTS), x), left);
        row(x, b.op(Op.IADD, x, inRow), y, z);
        b.exitIf(b.op(Op.IEQ, inRow, left), rows, List.of());
        Value nextY = b.op(Op.IADD, y, i32(1));
        Value wraps = b.op(Op.IEQ, nextY, b.argument(GroupRange.COUNTS + 1));
        b.repeat(
                List.of(
                        i32(0),
                        b.op(Op.SELECT, wraps, i32(0), nextY),
                        b.op(Op.SELECT, wraps, b.op(Op.IADD, z, i32(1)), z),
                        b.op(Op.ISUB, left, inRow)));
        b.end();
    }

    private void row(Value from, Value to, Value y, Value z) {
        Construct row = b.beginLoop(List.of(from));
        Value x = row.params().getFirst();
        Chunks chunks = new Chunks(b, tiling, new Value[] {x, y, z}, b.op(Op.ISUB, to, x));
        for (Memory memory : usage.shared) {
            chunks.zero(memory);
        }
        InvocationCopier copier =
                usage.barriers && tiling.chunks() > 1
                        ? new BarrierSplitter(invocation, b, chunks)
                        : new InvocationCopier(invocation, b, chunks);
        copier.copyWorkgroup();
        b.at(null);
        Value next = b.op(Op.IADD, x, i32(tiling.groups()));
        b.exitIf(b.op(Op.ULE, to, next), row, List.of());
        b.repeat(List.of(next));
        b.end();
    }
}
