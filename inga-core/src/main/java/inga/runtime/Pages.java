package inga.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The system's calls for pages of machine code. */
interface Pages {
    /** Gives the address of new pages that can be written, or 0. */
    long map(long size);

    /** Makes pages executable and read-only, and tells whether the system allowed it. */
    boolean seal(long address, long size);

    void unmap(long address, long size);

    /**
     * Linux and macOS. It does without MAP_JIT, whose switch between writing and running holds for
     * all such memory of a thread, the JVM's own code included.
     */
    final class Posix implements Pages {
        private static final int READ_WRITE = 3;
        private static final int READ_EXECUTE = 5;
        private static final int PRIVATE_ANONYMOUS = Host.isMacOs() ? 0x1002 : 0x22;
        private static final long FAILED = -1;

        private static final MemorySegment MMAP = Native.find("mmap");
        private static final MemorySegment MPROTECT = Native.find("mprotect");
        private static final MemorySegment MUNMAP = Native.find("munmap");

        /** On AArch64 the instruction cache does not follow stores. */
        private static final MemorySegment FLUSH =
                !Host.isArm64()
                        ? MemorySegment.NULL
                        : Host.isMacOs()
                                ? Native.find("/usr/lib/libSystem.B.dylib", "sys_icache_invalidate")
                                : Native.find("libgcc_s.so.1", "__clear_cache");

        @Override
        public long map(long size) {
            long address = Native.call(MMAP, 0, size, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0);
            return address == FAILED ? 0 : address;
        }

        @Override
        public boolean seal(long address, long size) {
            boolean allowed = (int) Native.call(MPROTECT, address, size, READ_EXECUTE) == 0;
            if (Host.isArm64()) {
                Native.call(FLUSH, address, Host.isMacOs() ? size : address + size);
            }
            return allowed;
        }

        @Override
        public void unmap(long address, long size) {
            Native.call(MUNMAP, address, size);
        }
    }

    /** Windows, whose functions are not in the linker's default look-up. */
    final class Windows implements Pages {
        private static final int COMMIT_AND_RESERVE = 0x3000;
        private static final int RELEASE = 0x8000;
        private static final int READ_WRITE = 4;
        private static final int EXECUTE_READ = 0x20;
        private static final long THIS_PROCESS = -1;

        private static final MemorySegment ALLOCATE = Native.find("kernel32", "VirtualAlloc");
        private static final MemorySegment PROTECT = Native.find("kernel32", "VirtualProtect");
        private static final MemorySegment FLUSH = Native.find("kernel32", "FlushInstructionCache");
        private static final MemorySegment FREE = Native.find("kernel32", "VirtualFree");

        @Override
        public long map(long size) {
            return Native.call(ALLOCATE, 0, size, COMMIT_AND_RESERVE, READ_WRITE);
        }

        @Override
        public boolean seal(long address, long size) {
            try (Arena arena = Arena.ofConfined()) {
                long before = arena.allocate(Integer.BYTES, Integer.BYTES).address();
                return (int) Native.call(PROTECT, address, size, EXECUTE_READ, before) != 0
                        && (int) Native.call(FLUSH, THIS_PROCESS, address, size) != 0;
            }
        }

        @Override
        public void unmap(long address, long size) {
            Native.call(FREE, address, 0, RELEASE);
        }
    }
}
