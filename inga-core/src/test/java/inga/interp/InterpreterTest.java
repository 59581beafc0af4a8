package inga.interp;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import inga.ir.text.Parser;
import inga.source.Source;
import inga.source.Span;

import org.junit.jupiter.api.Test;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The expected values follow from what {@link inga.ir.Op} says of each op. */
class InterpreterTest {
    private static final int LANES = 32;

    /** Wraps lines that may use {@code %lane} and the buffer {@code %out}. */
    private static Interpreter kernel(String body) {
        String text =
                "buffer $out 0\nlocal $own 2\nfunc &kernel() {\n%lane: i32 = lane_index\n%out = memory $out\n"
                        + body
                        + "}\n";
        return new Interpreter(Parser.function(new Source("test.ir", text)), LANES);
    }

    private static int run(Worker worker, int[] words, int... arguments) {
        return worker.run(arguments, new MemorySegment[] {MemorySegment.ofArray(words)});
    }

    private static void assertEachLane(IntUnaryOperator expected, String body) {
        int[] words = new int[LANES];
        Arrays.fill(words, -1);
        assertEquals(0, run(kernel(body).newWorker(), words));
        assertArrayEquals(IntStream.range(0, LANES).map(expected).toArray(), words);
    }

    @Test
    void aBallotSeesTheActiveLanesOfItsSubgroup() {
        assertEachLane(
                lane -> lane >= 20 ? -1 : lane < 16 ? 0xFFF8 : 0xF,
                """
                %some = slt %lane, 20
                if %some {
                  %vote = sle 3, %lane
                  %bits: i32 = ballot %vote
                  store #4 %out, %lane, true, %bits
                }
                """);
    }

    @Test
    void lanesMeetAgainAfterALoop() {
        assertEachLane(
                lane -> 0xFFFF + lane,
                """
                %turns = loop ^count %i = 0 {
                  %done = sle %lane, %i
                  if %done {
                    exit ^count %i
                  }
                  %next = iadd %i, 1
                  repeat %next
                }
                %all: i32 = ballot true
                %sum = iadd %all, %turns
                store #4 %out, %lane, true, %sum
                """);
    }

    @Test
    void aShuffleFromAnInactiveOrMissingLaneIsZero() {
        assertEachLane(
                lane -> lane == 7 ? -1 : lane == 6 || lane % 16 == 15 ? 0 : lane + 1,
                """
                %some = ine %lane, 7
                if %some {
                  %own = and %lane, 15
                  %from = iadd %own, 1
                  %got: i32 = shuffle %lane, %from
                  store #4 %out, %lane, true, %got
                }
                """);
    }

    @Test
    void aQuadSwizzleFromAnInactiveLaneIsTheOwnValue() {
        assertEachLane(
                lane -> lane == 4 ? -1 : lane == 5 ? 5 : lane ^ 1,
                """
                %some = ine %lane, 4
                if %some {
                  %got: i32 = quad_swizzle #0xB1 %lane
                  store #4 %out, %lane, true, %got
                }
                """);
    }

    @Test
    void loopParametersChangeAtOnceAndLocalsAreNewInEachTurn() {
        assertEachLane(
                lane -> lane + 1,
                """
                %result = loop ^swap %a = 100, %b = %lane, %i = 0 {
                  %own = local $own
                  %old: i32 = load #4 %own, 1, true
                  %count = iadd %old, 1
                  store #4 %own, 1, true, %count
                  %done = ieq %i, 3
                  if %done {
                    %sum = iadd %a, %count
                    exit ^swap %sum
                  }
                  %next = iadd %i, 1
                  repeat %b, %a, %next
                }
                store #4 %out, %lane, true, %result
                """);
    }

    @Test
    void storesAndAtomicsTakeEffectInLaneOrder() {
        assertEachLane(
                lane -> 31 + 2 * lane,
                """
                store #4 %out, 0, true, %lane
                %old: i32 = atomic #4 <add> %out, 0, true, 2
                store #4 %out, %lane, true, %old
                """);
    }

    @Test
    void narrowAccessesCountTheirOwnUnits() {
        assertEachLane(
                lane -> 0xFF00 | lane,
                """
                %byte = shl %lane, 2
                store #1 %out, %byte, true, %lane
                %half = shl %lane, 1
                %got: i32 = load #2 %out, %half, true
                store #4 %out, %lane, true, %got
                """);
    }

    @Test
    void atomicsOfSeveralThreadsAllCount() {
        Interpreter shared = kernel("%old: i32 = atomic #4 <add> %out, 0, true, 1\n");
        int[] total = new int[1];
        IntStream.range(0, 2000).parallel().forEach(i -> run(shared.newWorker(), total));
        assertEquals(2000 * LANES, total[0]);
    }

    @Test
    void anAccessOutOfRangeIsABugUnlessItsGuardIsFalse() {
        String load =
                "%%in = ult %%lane, %d\n%%own = local $own\n%%x: i32 = load #4 %%own, %%lane, %%in\n";
        assertEachLane(lane -> 0, load.formatted(2) + "store #4 %out, %lane, true, %x\n");
        Worker unguarded = kernel(load.formatted(3)).newWorker();
        assertThrows(IndexOutOfBoundsException.class, () -> run(unguarded, new int[0]));
    }

    @Test
    void aStoppedRunNamesItsLoopAndTheWorkerRunsAgain() throws InterruptedException {
        Interpreter spinning =
                kernel(
                        """
                        %end: i32 = argument #0
                        loop ^spin %i = 0 {
                          %done = ieq %i, %end
                          if %done {
                            exit ^spin
                          }
                          %next = iadd %i, 2
                          repeat %next
                        }
                        """);
        Worker worker = spinning.newWorker();
        Thread stopper = Thread.ofPlatform().start(() -> worker.setStopped(true));
        Span loop = spinning.loops().get(run(worker, new int[0], 1) - 1);
        assertEquals(7, Objects.requireNonNull(loop).location().line());
        stopper.join();
        worker.setStopped(false);
        assertEquals(0, run(worker, new int[0], 10));
    }
}
