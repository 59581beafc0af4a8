package inga;

import inga.runtime.Engine;
import inga.runtime.Host;

import java.util.Locale;

/** What runs a shader. All back ends give the same bits. */
public enum Backend {
    /** The fastest one that is available. */
    AUTO,
    /** Plain Java: slow, but always available. */
    INTERPRETER,
    AVX2,
    AVX512,
    /** For AArch64. */
    NEON;

    /** The back end that {@link #AUTO} stands for here. */
    public static Backend best() {
        return of(Host.best());
    }

    /** Why no faster back end than {@link #best} is available, as a clause for a message. */
    public static String limit() {
        return Host.limit();
    }

    /**
     * Starts the JVM's slow first link to native code on another thread. Compiling does so anyway;
     * a program that is about to compile saves time by calling this first.
     */
    public static void warmUp() {
        Host.warmUp();
    }

    public boolean isAvailable() {
        return this == AUTO || engine().isAvailable();
    }

    /** Throws an {@link IllegalArgumentException} with the reason, if this is not available. */
    public void checkAvailable() {
        if (!isAvailable()) {
            throw new IllegalArgumentException(
                    "the " + this + " back end is not available: " + engine().obstacle());
        }
    }

    static Backend of(Engine engine) {
        return switch (engine) {
            case INTERPRETER -> INTERPRETER;
            case AVX2 -> AVX2;
            case AVX512 -> AVX512;
            case NEON -> NEON;
        };
    }

    /** The engine, whether or not it can run here. */
    Engine engine() {
        return switch (this) {
            case AUTO -> Host.best();
            case INTERPRETER -> Engine.INTERPRETER;
            case AVX2 -> Engine.AVX2;
            case AVX512 -> Engine.AVX512;
            case NEON -> Engine.NEON;
        };
    }

    /** The name in lower case, as the command line has it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
