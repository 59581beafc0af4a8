package inga.runtime;

import inga.interp.Interpreter;
import inga.ir.Function;
import inga.machine.CpuTarget;
import inga.x86.X86Target;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The ways to run a kernel, slowest first. All give the same bits. */
public enum Engine {
    INTERPRETER,
    AVX2,
    AVX512;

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
        return this == INTERPRETER || compareTo(Host.best()) <= 0;
    }

    /** The back end of any engine but the interpreter. It compiles on any host. */
    public CpuTarget target() {
        return switch (this) {
            case AVX2 -> X86Target.AVX2;
            case AVX512 -> X86Target.AVX512;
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
            throw new IllegalStateException(this + " cannot run here: " + Host.limit());
        }
        return this == INTERPRETER
                ? new Interpreted(kernel, lanes)
                : new Compiled(kernel, target().compile(kernel, lanes, options));
    }
}
