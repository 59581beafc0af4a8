package inga.x86;

import static org.junit.jupiter.api.Assertions.assertEquals;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.concurrent.TimeUnit.MINUTES;

import inga.fuzz.KernelCase;
import inga.machine.CpuTarget.Option;
import inga.machine.MachineCode;
import inga.testutil.OutsideTool;
import inga.x86.JobImage.Abi;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Runs kernels on a processor that Bochs emulates, so that any host can test any x86 back end. The
 * machine boots once, from {@code monitor.s}. Each call goes there and back on its disk, and
 * Bochs's debugger keeps the two sides in step.
 */
final class Bochs implements AutoCloseable {
    private static final int PATIENCE_MINUTES = 2;

    /** A disk has a whole number of cylinders. */
    private static final int CYLINDER_BYTES = 16 * 63 * 512;

    private static final String SETTINGS =
            """
            romimage: file=rom
            cpu: model=%s, ips=1000000, reset_on_triple_fault=0
            memory: guest=64, host=64
            ata0-master: type=disk, path=disk, mode=flat
            display_library: term
            magic_break: enabled=1
            speaker: enabled=0
            sound: driver=dummy
            panic: action=fatal
            info: action=ignore
            """;

    private final X86Target target;
    private final FileChannel disk;
    private final Process process;
    private long calls;

    /** Boots the oldest processor that a back end is meant for, with its files in a folder. */
    Bochs(X86Target target, Path folder) throws IOException, InterruptedException {
        this.target = target;
        Path bochs = OutsideTool.require("bochs").program();
        assembleRom(folder);
        String model = target == X86Target.AVX512 ? "corei7_skylake_x" : "corei7_haswell_4770";
        Files.writeString(folder.resolve("settings"), SETTINGS.formatted(model));
        disk = FileChannel.open(folder.resolve("disk"), CREATE_NEW, READ, WRITE);
        disk.write(
                ByteBuffer.allocate(1),
                (JobImage.MAX_BYTES / CYLINDER_BYTES + 1L) * CYLINDER_BYTES - 1);
        ProcessBuilder builder = new ProcessBuilder(bochs.toString(), "-q", "-f", "settings");
        builder.environment().put("TERM", "dumb");
        process = builder.directory(folder.toFile()).redirectErrorStream(true).start();
        resume();
    }

    /**
     * Calls a kernel and gives its result. Any two buffers must be equal or not overlap.
     *
     * @throws AssertionError if it raises an exception, writes outside its memory, changes a
     *     register that it must preserve, or does not end
     */
    int run(MachineCode code, Abi abi, int[] arguments, MemorySegment... buffers) {
        JobImage job = new JobImage(target, abi, code, arguments, buffers, calls++);
        ByteBuffer after = ByteBuffer.allocate(job.bytes().capacity());
        try {
            disk.write(job.bytes(), 0);
            resume();
            disk.read(after, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return job.finish(after);
    }

    /** Compiles each kernel for this machine's target, and runs it to its end. */
    KernelCase.Runner runner(Set<Option> options) {
        Abi abi = options.contains(Option.WINDOWS) ? Abi.WINDOWS : Abi.SYSTEM_V;
        return (kernel, lanes, arguments, buffers) ->
                assertEquals(
                        0, run(target.compile(kernel, lanes, options), abi, arguments, buffers));
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        disk.close();
    }

    private static void assembleRom(Path folder) throws IOException, InterruptedException {
        Path source = folder.resolve("monitor.s");
        try (InputStream in = Bochs.class.getResourceAsStream("monitor.s")) {
            Files.copy(Objects.requireNonNull(in), source);
        }
        String rom = folder.resolve("rom").toString();
        OutsideTool.require("x86_64-linux-gnu-as").run("", "-o", rom, source.toString());
        OutsideTool.require("x86_64-linux-gnu-objcopy").run("", "-O", "binary", rom);
    }

    /** Lets the machine run until the monitor waits again. */
    private void resume() throws IOException {
        CompletableFuture<Boolean> waiting = new CompletableFuture<>();
        var _ =
                waiting.orTimeout(PATIENCE_MINUTES, MINUTES)
                        .exceptionally(late -> process.toHandle().destroyForcibly());
        process.outputWriter().append("continue\n").flush();
        StringBuilder said = new StringBuilder();
        for (String line; (line = process.inputReader().readLine()) != null; ) {
            if (line.contains("Magic breakpoint")) {
                waiting.complete(true);
                return;
            }
            said.append(line).append('\n');
        }
        throw new AssertionError(
                (waiting.isDone() ? "the kernel did not end:\n" : "Bochs has quit:\n") + said);
    }
}
