package inga.arm64;

import static org.junit.jupiter.api.Assertions.assertEquals;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import inga.fuzz.KernelCase;
import inga.machine.CpuTarget.Option;
import inga.machine.Frame;
import inga.machine.MachineCode;
import inga.testutil.OutsideTool;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Runs kernels on an ARMv8.0 processor that qemu emulates. Both sides share a file, which {@code
 * harness.s} maps piece by piece: the code, the frame and each buffer end at an unmapped page.
 */
final class Qemu implements AutoCloseable {
    private static final int PAGE = 1 << 16;

    /** Where the file's first byte is mapped: too high for 32 bits of an address to work. */
    private static final long BASE = 1L << 36;

    private static final int CALL = 0;
    private static final int MUNMAP = 215;
    private static final int MMAP = 222;
    private static final int READ_WRITE = 3;
    private static final int READ_EXECUTE = 5;
    private static final int SHARED_FIXED = 0x11;

    private final Path harness;
    private final Path path;
    private final FileChannel file;
    private final SplittableRandom noise = new SplittableRandom(0);
    private Process process;
    private long descriptor;
    private long size;

    Qemu(Path folder) throws IOException, InterruptedException {
        harness = Files.createDirectories(folder).resolve("harness");
        String object = folder.resolve("harness.o").toString();
        OutsideTool.require("aarch64-linux-gnu-as")
                .run("", "-o", object, "src/test/resources/inga/arm64/harness.s");
        OutsideTool.require("aarch64-linux-gnu-ld").run("", "-o", harness.toString(), object);
        path = folder.resolve("memory");
        file = FileChannel.open(path, CREATE_NEW, READ, WRITE);
        process = start();
        descriptor = answer();
    }

    KernelCase.Runner runner(Set<Option> options) {
        return (kernel, lanes, arguments, buffers) ->
                assertEquals(
                        0,
                        run(
                                Arm64Target.NEON.compile(kernel, lanes, options),
                                false,
                                arguments,
                                buffers));
    }

    /**
     * Calls a kernel, and gives its result, or -1 if it changed a register that it must preserve.
     *
     * @throws AssertionError if it crashes
     */
    int run(MachineCode code, boolean stop, int[] arguments, MemorySegment... buffers) {
        try {
            if (!process.isAlive()) {
                process = start();
                descriptor = answer();
            }
            return call(code, stop, arguments, buffers);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        file.close();
    }

    private Process start() throws IOException {
        String qemu = OutsideTool.require("qemu-aarch64").program().toString();
        return new ProcessBuilder(qemu, "-cpu", "cortex-a72", harness.toString(), path.toString())
                .directory(harness.getParent().toFile())
                .start();
    }

    private int call(MachineCode code, boolean stop, int[] arguments, MemorySegment[] buffers)
            throws IOException {
        size = 0;
        long frameBytes = Math.max(code.frameBytes(), Frame.buffer(buffers.length));
        ByteBuffer frame = ByteBuffer.allocate((int) frameBytes).order(LITTLE_ENDIAN);
        noise.nextBytes(frame.array());
        frame.putInt(Frame.STOP, stop ? 1 : 0);
        for (int i = 0; i < arguments.length; i++) {
            frame.putInt(Frame.argument(i), arguments[i]);
        }
        for (int slot = 0; slot < buffers.length; slot++) {
            frame.putLong(
                    Frame.buffer(slot),
                    map(ByteBuffer.wrap(buffers[slot].toArray(JAVA_BYTE)), 1, READ_WRITE));
        }
        long entry = map(code.bytes(), Frame.ALIGNMENT, READ_EXECUTE);
        long result = command(CALL, map(frame, Frame.ALIGNMENT, READ_WRITE), entry);
        for (int slot = 0; slot < buffers.length; slot++) {
            ByteBuffer after = ByteBuffer.allocate((int) buffers[slot].byteSize());
            file.read(after, frame.getLong(Frame.buffer(slot)) - BASE);
            buffers[slot].copyFrom(MemorySegment.ofArray(after.array()));
        }
        command(MUNMAP, BASE, size);
        return (int) result;
    }

    private long map(ByteBuffer bytes, int alignment, int protection) throws IOException {
        long length = (bytes.remaining() / PAGE + 1L) * PAGE;
        long start = size + length - bytes.remaining() & -alignment;
        file.write(bytes.duplicate(), start);
        assertEquals(
                BASE + size,
                command(MMAP, BASE + size, length, protection, SHARED_FIXED, descriptor, size));
        size += length + PAGE;
        return BASE + start;
    }

    private long command(long... words) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(7 * Long.BYTES).order(LITTLE_ENDIAN);
        Arrays.stream(words).forEach(bytes::putLong);
        process.getOutputStream().write(bytes.array());
        process.getOutputStream().flush();
        return answer();
    }

    private long answer() throws IOException {
        byte[] bytes = process.getInputStream().readNBytes(Long.BYTES);
        if (bytes.length < Long.BYTES) {
            throw new AssertionError(process.onExit().join().errorReader().readAllAsString());
        }
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).getLong();
    }
}
