package inga.runtime;

import static java.lang.foreign.MemorySegment.NULL;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Calls C functions whose arguments and result are machine words. Each signature takes tens of
 * milliseconds to link, so one serves the C library and nearly all kernels.
 *
 * <p>An arena cannot be closed while one of its segments is an argument of a running call, and the
 * platform has no other way to hold it open. So a kernel is passed segments that it never looks at.
 */
final class Native {
    /** The most segments that a call can hold open. */
    static final int MAX_HELD = 100;

    private static final int WORDS = 6;
    private static final MethodHandle CALL = link(WORDS);

    private static final class Wide {
        static final MethodHandle CALL =
                link(1 + MAX_HELD).asSpreader(MemorySegment[].class, MAX_HELD);
    }

    private Native() {}

    static MemorySegment find(String function) {
        return Linker.nativeLinker().defaultLookup().findOrThrow(function);
    }

    @SuppressWarnings("restricted")
    static MemorySegment find(String library, String function) {
        return SymbolLookup.libraryLookup(library, Arena.global()).findOrThrow(function);
    }

    /** Calls a function with up to six integers. */
    static long call(MemorySegment function, long... words) {
        MemorySegment[] rest = new MemorySegment[words.length - 1];
        for (int i = 0; i < rest.length; i++) {
            rest[i] = MemorySegment.ofAddress(words[i + 1]);
        }
        return call(function, MemorySegment.ofAddress(words[0]), pad(rest));
    }

    /** Calls a function with one argument and others that {@link #pad} has prepared. */
    static long call(MemorySegment function, MemorySegment first, MemorySegment[] rest) {
        try {
            return rest.length == MAX_HELD
                    ? (long) Wide.CALL.invokeExact(function, first, rest)
                    : (long)
                            CALL.invokeExact(
                                    function, first, rest[0], rest[1], rest[2], rest[3], rest[4]);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError("native code cannot throw", e);
        }
    }

    /** Fills arguments up to the length of a signature that there is. */
    static MemorySegment[] pad(MemorySegment[] rest) {
        MemorySegment[] padded = Arrays.copyOf(rest, rest.length < WORDS ? WORDS - 1 : MAX_HELD);
        Arrays.fill(padded, rest.length, padded.length, NULL);
        return padded;
    }

    @SuppressWarnings("restricted")
    private static MethodHandle link(int words) {
        MemoryLayout[] arguments = new MemoryLayout[words];
        Arrays.fill(arguments, ValueLayout.ADDRESS);
        return Linker.nativeLinker()
                .downcallHandle(FunctionDescriptor.of(ValueLayout.JAVA_LONG, arguments));
    }
}
