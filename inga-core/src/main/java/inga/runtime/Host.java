package inga.runtime;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;

/** What this processor, operating system and JVM let Inga run. */
public final class Host {
    private static final AtomicBoolean WARMING = new AtomicBoolean();

    /** The best engine, and why there is none better. */
    private record Finding(Engine best, String limit) {}

    /** Linking the first native call is slow, so it waits until the answer is needed. */
    private static final class Probe implements Runnable {
        private static final class Result {
            static final Finding FINDING = probe();
        }

        @Override
        public void run() {
            var _ = best();
        }
    }

    private Host() {}

    /** Starts to examine the host on another thread, so that {@link #best} need not wait. */
    public static void warmUp() {
        if (!WARMING.getAndSet(true)) {
            Daemons.start("inga-warm-up", new Probe());
        }
    }

    /** The fastest engine that can run here. */
    public static Engine best() {
        return Probe.Result.FINDING.best();
    }

    /** Why no engine faster than {@link #best} can run here, as a clause for a message. */
    public static String limit() {
        return Probe.Result.FINDING.limit();
    }

    static boolean isMacOs() {
        return System.getProperty("os.name").startsWith("Mac");
    }

    static boolean isWindows() {
        return System.getProperty("os.name").startsWith("Windows");
    }

    static boolean isArm64() {
        return System.getProperty("os.arch").equals("aarch64");
    }

    private static Finding probe() {
        String system = System.getProperty("os.name");
        String processor = System.getProperty("os.arch");
        if ("false".equals(System.getProperty("inga.jit"))) {
            return interpreter("the system property inga.jit is false");
        }
        boolean posix = system.equals("Linux") || isMacOs();
        boolean x86 = processor.equals("amd64") || processor.equals("x86_64");
        if (!(x86 ? posix || isWindows() : posix && isArm64())) {
            return interpreter("Inga has no machine code for " + system + " on " + processor);
        }
        try {
            if (!x86) {
                new CodePages(ByteBuffer.allocate(Integer.BYTES)).run(); // throws if it may not
                return new Finding(Engine.NEON, "NEON is the fastest back end for AArch64");
            }
            Engine best = Cpuid.best();
            return new Finding(
                    best, "this processor lacks " + (best == Engine.AVX2 ? "AVX-512" : "AVX2"));
        } catch (ExceptionInInitializerError e) {
            return interpreter(
                    e.getCause() instanceof IllegalCallerException
                            ? "the JVM denies native access (see --enable-native-access)"
                            : "the JVM cannot call native code: " + e.getCause());
        } catch (IllegalStateException e) {
            return interpreter(String.valueOf(e.getMessage()));
        }
    }

    private static Finding interpreter(String reason) {
        return new Finding(Engine.INTERPRETER, reason);
    }
}
