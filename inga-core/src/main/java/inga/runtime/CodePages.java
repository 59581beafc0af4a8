package inga.runtime;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** Pages that hold machine code. They are written first, and then only ever read and executed. */
final class CodePages implements Runnable {
    private static final Pages SYSTEM = Host.isWindows() ? new Pages.Windows() : new Pages.Posix();

    private final MemorySegment pages;

    /** Maps a copy of the code. */
    @SuppressWarnings("restricted")
    CodePages(ByteBuffer code) {
        long size = code.remaining();
        long address = SYSTEM.map(size);
        if (address == 0) {
            throw new IllegalStateException("the system has no memory for machine code");
        }
        pages = MemorySegment.ofAddress(address).reinterpret(size);
        pages.copyFrom(MemorySegment.ofBuffer(code));
        if (!SYSTEM.seal(address, size)) {
            run();
            throw new IllegalStateException("the system does not allow executable memory");
        }
    }

    MemorySegment entry() {
        return pages;
    }

    /** Unmaps the pages. It must run once, when no call is in them or can still come. */
    @Override
    public void run() {
        SYSTEM.unmap(pages.address(), pages.byteSize());
    }
}
