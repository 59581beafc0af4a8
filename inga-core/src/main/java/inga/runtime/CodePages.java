package inga.runtime;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** Pages that hold machine code. They are written first, and then only ever read and executed. */
final class CodePages implements Runnable {
    private static final int READ_WRITE = 3;
    private static final int READ_EXECUTE = 5;
    private static final int PRIVATE_ANONYMOUS = Host.isMacOs() ? 0x1002 : 0x22;
    private static final long FAILED = -1;

    private static final MemorySegment MMAP = Native.find("mmap");
    private static final MemorySegment MPROTECT = Native.find("mprotect");
    private static final MemorySegment MUNMAP = Native.find("munmap");

    private final MemorySegment pages;

    /** Maps a copy of the code. */
    @SuppressWarnings("restricted")
    CodePages(ByteBuffer code) {
        long size = code.remaining();
        long address = Native.call(MMAP, 0, size, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0);
        if (address == FAILED) {
            throw new IllegalStateException("the system has no memory for machine code");
        }
        pages = MemorySegment.ofAddress(address).reinterpret(size);
        pages.copyFrom(MemorySegment.ofBuffer(code));
        if ((int) Native.call(MPROTECT, address, size, READ_EXECUTE) != 0) {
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
        Native.call(MUNMAP, pages.address(), pages.byteSize());
    }
}
