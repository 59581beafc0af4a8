package inga.runtime;

import static inga.ir.Constant.TRUE;
import static inga.ir.Constant.i32;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.SpecialType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Running kernels: sharing out items, and keeping code and memory valid. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExecutableTest {
    private static final String ENGINES = "inga.runtime.Engine#available";
    private static final int LANES = 16;

    /** Each lane stores its argument. */
    private static Function fill() {
        Builder b = new Builder(new Function("fill", SpecialType.VOID, List.of()));
        Value out = b.memory(Memory.buffer("out", 0, false));
        b.store(out, b.op(Op.LANE_INDEX, ScalarType.I32), TRUE, b.argument(0));
        return b.finish();
    }

    /** Sets word 0, and waits for word 1. */
    private static Function handshake() {
        Builder b = new Builder(new Function("handshake", SpecialType.VOID, List.of()));
        Value flags = b.memory(Memory.buffer("flags", 0, false));
        b.store(flags, i32(0), TRUE, i32(1));
        Construct loop = b.beginLoop(List.of());
        Value seen = b.emit(Op.ATOMIC, ScalarType.I32, 4, Atomic.OR, flags, i32(1), TRUE, i32(0));
        b.exitIf(b.op(Op.INE, seen, i32(0)), loop, List.of());
        b.end();
        return b.finish();
    }

    /** Starts a handshake, and returns once it runs. */
    private static CompletableFuture<Void> start(Executable kernel, MemorySegment... buffers) {
        CompletableFuture<Void> run =
                CompletableFuture.runAsync(() -> kernel.run(new int[0], buffers));
        while ((int) JAVA_INT.varHandle().getVolatile(buffers[0], 0L) == 0 && !run.isDone()) {
            Thread.onSpinWait();
        }
        return run;
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    void everyItemIsDoneOnce(Engine engine) {
        Executable kernel = engine.load(fill(), LANES);
        MemorySegment[] buffers = {Arena.ofAuto().allocate(4 * LANES, 64)};
        for (int items : new int[] {0, 1, 5, 1000}) {
            for (int threads : new int[] {1, 2, 7}) {
                AtomicIntegerArray done = new AtomicIntegerArray(items);
                Work work =
                        (worker, from, to) -> {
                            worker.call();
                            for (long i = from; i < to; i++) {
                                done.incrementAndGet((int) i);
                            }
                        };
                kernel.run(buffers, items, 2, new Limits(threads, Limits.NO_TIME_LIMIT), work);
                for (int i = 0; i < items; i++) {
                    assertEquals(1, done.get(i));
                }
            }
        }
    }

    @Test
    void aFailureOnAnyThreadReachesTheCaller() {
        Executable kernel = Engine.INTERPRETER.load(fill(), LANES);
        RuntimeException failure = new IllegalStateException();
        Work work =
                (worker, from, to) -> {
                    if (to == 100) {
                        throw failure;
                    }
                };
        MemorySegment[] buffers = {MemorySegment.NULL};
        Limits limits = new Limits(4, Limits.NO_TIME_LIMIT);
        assertSame(
                failure,
                assertThrows(
                        RuntimeException.class, () -> kernel.run(buffers, 100, 1, limits, work)));
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    void heapAndConfinedMemoryAreWrittenAndInvalidMemoryIsRefused(Engine engine) {
        Executable kernel = engine.load(fill(), LANES);
        int[] sevens = new int[LANES];
        Arrays.fill(sevens, 7);
        int[] heap = new int[LANES];
        kernel.run(new int[] {7}, MemorySegment.ofArray(heap));
        assertArrayEquals(sevens, heap);
        MemorySegment confined;
        try (Arena arena = Arena.ofConfined()) {
            confined = arena.allocate(JAVA_INT, LANES);
            kernel.run(new int[] {7}, confined);
            assertArrayEquals(sevens, confined.toArray(JAVA_INT));
            assertThrows(
                    IllegalArgumentException.class, () -> kernel.run(heap, confined.asReadOnly()));
            CompletableFuture.runAsync(
                            () ->
                                    assertThrows(
                                            WrongThreadException.class,
                                            () -> kernel.run(new int[1], confined)))
                    .join();
        }
        assertThrows(IllegalStateException.class, () -> kernel.run(new int[1], confined));
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    void closingLetsARunFinish(Engine engine) {
        Executable kernel = engine.load(handshake(), LANES);
        MemorySegment flags = Arena.ofAuto().allocate(8, 8);
        CompletableFuture<Void> run = start(kernel, flags);
        kernel.close();
        assertThrows(IllegalStateException.class, () -> kernel.run(new int[0], flags));
        assertFalse(run.isDone());
        flags.set(JAVA_INT, 4, 1);
        run.join();
    }

    @Test
    @SuppressWarnings("MustBeClosedChecker") // Closing is what is tested.
    void noArenaClosesUnderMachineCode() {
        assumeTrue(Host.best() != Engine.INTERPRETER, Host.limit());
        Executable kernel = Host.best().load(handshake(), LANES);
        for (int count : new int[] {1, 5, 6, Native.MAX_HELD}) {
            Arena[] arenas = new Arena[count];
            MemorySegment[] buffers = new MemorySegment[count];
            Arrays.setAll(arenas, i -> Arena.ofShared());
            Arrays.setAll(buffers, i -> arenas[i].allocate(8, 8));
            CompletableFuture<Void> run = start(kernel, buffers);
            for (Arena arena : arenas) {
                assertThrows(IllegalStateException.class, arena::close);
            }
            buffers[0].set(JAVA_INT, 4, 1);
            run.join();
            Arrays.stream(arenas).forEach(Arena::close);
        }
    }

    @Test
    void linuxAgreesAboutTheProcessorAndThePages() throws IOException {
        Path info = Path.of("/proc/cpuinfo");
        assumeTrue(Files.exists(info) && Engine.AVX2.isAvailable(), "needs Linux on x86-64");
        List<String> words = List.of(Files.readString(info).split("\\s+"));
        assertEquals(
                words.containsAll(List.of("avx512f", "avx512dq", "avx512bw", "avx512vl")),
                Host.best() == Engine.AVX512);
        CodePages pages = new CodePages(ByteBuffer.allocate(1));
        assertEquals("r-xp", protection(pages.entry().address()));
        pages.run();
    }

    private static String protection(long address) throws IOException {
        for (String line : Files.readAllLines(Path.of("/proc/self/maps"))) {
            String[] fields = line.split("[- ]", 3);
            if (Long.parseUnsignedLong(fields[1], 16) > address) {
                return fields[2].substring(0, 4);
            }
        }
        return "";
    }
}
