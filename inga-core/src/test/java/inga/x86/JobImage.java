package inga.x86;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import inga.machine.Frame;
import inga.machine.MachineCode;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * The memory of one call of a kernel, as {@code monitor.s} reads it: a header, two levels of page
 * tables, the code, the frame and the buffers between unmapped pages, and the last level of tables.
 * Registers and memory that the kernel may not count on hold noise.
 */
final class JobImage {
    static final int MAX_BYTES = 30 << 20;

    private static final int SECTOR = 512;
    private static final int PAGE = 4096;
    private static final long PHYSICAL = 0x200000;

    /** Where the kernel sees the image: too high for 32 bits of an address to work. */
    private static final long VIRTUAL = 1L << 39;

    private static final int READ_ONLY = 1;
    private static final int WRITABLE = 3;

    private static final int SECTORS = 0;
    private static final int ENTRY = 8;
    private static final int EXCEPTION = 16;
    private static final int REGISTERS = 64;
    private static final int MXCSR = 1024 + 24;
    private static final int XMM = 1024 + 160;
    private static final int COMPONENTS = 1024 + 512;

    private static final int RSP = 4;

    /** A calling convention, as its own specification has it. */
    enum Abi {
        SYSTEM_V(7, 16, List.of(3, RSP, 5, 12, 13, 14, 15)),
        WINDOWS(1, 6, List.of(3, RSP, 5, 6, 7, 12, 13, 14, 15));

        private final int argument;
        private final int firstPreservedXmm;

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<Integer> preserved;

        Abi(int argument, int firstPreservedXmm, List<Integer> preserved) {
            this.argument = argument;
            this.firstPreservedXmm = firstPreservedXmm;
            this.preserved = preserved;
        }
    }

    private final List<Region> regions = new ArrayList<>();
    private final Map<MemorySegment, Region> buffers = new HashMap<>();
    private final Abi abi;
    private final Region code;
    private final ByteBuffer image;
    private int size = 4 * PAGE;

    /** Some bytes within the pages from {@code first} up to {@code limit}. */
    private record Region(int first, int start, int bytes, int limit, int access) {}

    /**
     * Lays out a call.
     *
     * @param serial seeds the noise, and chooses which end of each buffer meets an unmapped page
     */
    JobImage(
            X86Target target,
            Abi abi,
            MachineCode kernel,
            int[] arguments,
            MemorySegment[] segments,
            long serial) {
        this.abi = abi;
        SplittableRandom noise = new SplittableRandom(serial);
        long frameBytes = Math.max(kernel.frameBytes(), Frame.buffer(segments.length));
        code = place(kernel.bytes().limit(), READ_ONLY, false);
        Region frame = place(roundUp(frameBytes, Frame.ALIGNMENT), WRITABLE, true);
        for (MemorySegment segment : segments) {
            buffers.computeIfAbsent(
                    segment, s -> place(s.byteSize(), WRITABLE, noise.nextInt(4) != 0));
        }
        int tableBytes = roundUp(size / PAGE * 8L, PAGE);
        if (size + tableBytes > MAX_BYTES) {
            throw new IllegalArgumentException("the emulated machine has too little memory");
        }
        image = ByteBuffer.allocate(size + tableBytes).order(ByteOrder.LITTLE_ENDIAN);
        noise.nextBytes(image.array());
        writeHeader(target, frame);
        writeTables();
        image.put(code.start(), kernel.bytes(), 0, code.bytes());
        image.putInt(frame.start() + Frame.STOP, 0);
        for (int i = 0; i < arguments.length; i++) {
            image.putInt(frame.start() + Frame.argument(i), arguments[i]);
        }
        for (int slot = 0; slot < segments.length; slot++) {
            Region buffer = Objects.requireNonNull(buffers.get(segments[slot]));
            image.put(buffer.start(), segments[slot].toArray(JAVA_BYTE));
            image.putLong(frame.start() + Frame.buffer(slot), VIRTUAL + buffer.start());
        }
    }

    ByteBuffer bytes() {
        return image.asReadOnlyBuffer();
    }

    /** Checks what the call left of the image, copies the buffers back, and gives its result. */
    int finish(ByteBuffer after) {
        after.order(ByteOrder.LITTLE_ENDIAN);
        if (after.getLong(EXCEPTION) >= 0) {
            fail(describeException(after));
        }
        for (int register : abi.preserved) {
            int at = REGISTERS + 8 * register;
            assertEquals(image.getLong(at), after.getLong(at), "preserved register " + register);
        }
        for (int xmm = abi.firstPreservedXmm; xmm < 16; xmm++) {
            int at = XMM + 16 * xmm;
            assertEquals(image.slice(at, 16), after.slice(at, 16), "preserved xmm" + xmm);
        }
        for (Region region : regions) {
            requireUntouched(after, region.first(), region.start());
            requireUntouched(after, region.start() + region.bytes(), region.limit());
        }
        buffers.forEach(
                (segment, at) -> {
                    if (!segment.isReadOnly()) {
                        segment.copyFrom(
                                MemorySegment.ofBuffer(after.slice(at.start(), at.bytes())));
                    }
                });
        return after.getInt(REGISTERS);
    }

    private Region place(long length, int access, boolean atEnd) {
        int bytes = Math.toIntExact(length);
        int limit = size + roundUp(bytes, PAGE);
        Region region = new Region(size, atEnd ? limit - bytes : size, bytes, limit, access);
        regions.add(region);
        size = limit + PAGE;
        return region;
    }

    private void writeHeader(X86Target target, Region frame) {
        image.putLong(SECTORS, image.capacity() / SECTOR)
                .putLong(ENTRY, VIRTUAL + code.start())
                .putLong(EXCEPTION, -1)
                .putLong(REGISTERS + 8 * RSP, 0x80000)
                .putLong(REGISTERS + 8 * abi.argument, VIRTUAL + frame.start())
                .putInt(MXCSR, 0x1F80)
                .put(COMPONENTS, new byte[64])
                .putLong(COMPONENTS, target == X86Target.AVX512 ? 0xE6 : 0x06);
    }

    private void writeTables() {
        image.put(PAGE, new byte[2 * PAGE]).put(size, new byte[image.capacity() - size]);
        image.putLong(PAGE, PHYSICAL + 2 * PAGE + WRITABLE);
        for (int table = size; table < image.capacity(); table += PAGE) {
            image.putLong(2 * PAGE + (table - size) / PAGE * 8, PHYSICAL + table + WRITABLE);
        }
        for (Region region : regions) {
            for (int page = region.first(); page < region.limit(); page += PAGE) {
                image.putLong(size + page / PAGE * 8, PHYSICAL + page + region.access());
            }
        }
    }

    private String describeException(ByteBuffer after) {
        long vector = after.getLong(EXCEPTION);
        long offset = after.getLong(EXCEPTION + 8) - VIRTUAL - code.start();
        long address = after.getLong(EXCEPTION + 16) - VIRTUAL;
        return "exception %d at offset %#x".formatted(vector, offset)
                + (vector == 14 ? ", touching byte %d of %s".formatted(address, regions) : "");
    }

    private void requireUntouched(ByteBuffer after, int from, int to) {
        int at = image.slice(from, to - from).mismatch(after.slice(from, to - from));
        if (at >= 0) {
            fail("a stray write to byte %d of %s".formatted(from + at, regions));
        }
    }

    private static int roundUp(long bytes, int unit) {
        return Math.toIntExact(Math.ceilDiv(bytes, unit) * unit);
    }
}
