package inga.runtime;

import inga.arm64.Arm64Target;
import inga.interp.Interpreter;
import inga.ir.Function;
import inga.machine.CpuTarget;
import inga.x86.X86Target;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The ways to run a kernel, for each processor slowest first. All give the same bits. */
public enum Engine {
    INTERPRETER,
    AVX2,
    AVX512,
    NEON;

    /** The engines that can run on this host. */
    public static List<Engine> available() {
        List<Engine> engines = new ArrayList<>();
        for (Engine engine : values()) {
            if (engine.isAvailable()) {
                engines.add(engine);
            }
        }
        return engines;
    }

    public boolean isAvailable() {
        return this == INTERPRETER || this == Host.best() || this == AVX2 && Host.best() == AVX512;
    }

    /** Why this is not available, as a clause for a message. */
    public String obstacle() {
        if ((this == NEON) == Host.isArm64()) {
            return Host.limit();
        }
        return this == NEON ? "it needs an AArch64 processor" : "it needs an x86-64 processor";
    }

    /** The back end of any engine but the interpreter. It compiles on any host. */
    public CpuTarget target() {
        return switch (this) {
            case AVX2 -> X86Target.AVX2;
            case AVX512 -> X86Target.AVX512;
            case NEON -> Arm64Target.NEON;
            case INTERPRETER -> throw new IllegalStateException("the interpreter makes no code");
        };
    }

    /** How many lanes suit the code of one invocation best. */
    public int lanesFor(Function invocation) {
        return this == INTERPRETER
                ? Interpreter.lanesFor(invocation)
                : target().lanesFor(invocation);
    }

    /** Makes a kernel, as {@link CpuTarget#compile} describes it, ready to run. */
    public Executable load(Function kernel, int lanes) {
        return load(kernel, lanes, Set.of());
    }

    public Executable load(Function kernel, int lanes, Set<CpuTarget.Option> options) {
        if (!isAvailable()) {
            throw new IllegalStateException(this + " cannot run here: " + obstacle());
        }
        return this == INTERPRETER
                ? new Interpreted(kernel, lanes)
                : new Compiled(kernel, target().compile(kernel, lanes, forHost(options)));
    }

    private static Set<CpuTarget.Option> forHost(Set<CpuTarget.Option> options) {
        if (!Host.isWindows()) {
            return options;
        }
        Set<CpuTarget.Option> all = EnumSet.of(CpuTarget.Option.WINDOWS);
        all.addAll(options);
        return all;
    }
}
