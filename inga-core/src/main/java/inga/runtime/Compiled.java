package inga.runtime;

import inga.ir.Function;
import inga.machine.MachineCode;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.util.List;

/** A kernel as machine code. */
final class Compiled extends Executable implements Entry {
    private static final Cleaner CLEANER = Cleaner.create();

    private final MemorySegment start;
    private final Cleaner.Cleanable pages;
    private final long frameBytes;
    private final List<@Nullable Span> loops;

    Compiled(Function kernel, MachineCode code) {
        super(kernel);
        CodePages mapped = new CodePages(code.bytes());
        start = mapped.entry();
        frameBytes = code.frameBytes();
        loops = code.loops();
        pages = CLEANER.register(this, mapped);
    }

    @Override
    long frameBytes() {
        return frameBytes;
    }

    @Override
    Entry entry() {
        return this;
    }

    @Override
    public void call(Worker worker) {
        int loop = (int) Native.call(start, worker.frame(), worker.held());
        if (loop != 0) {
            throw new Stopped(loops.get(loop - 1), false);
        }
    }

    @Override
    void free() {
        pages.clean();
    }
}
