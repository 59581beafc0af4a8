package inga;

import inga.kernel.Pipeline;
import inga.machine.CpuTarget;
import inga.opt.PassRunner;
import inga.runtime.Engine;
import inga.runtime.Limits;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** How a shader is compiled and run. Each {@code with} method gives a changed copy. */
public final class Options {
    /** Validates the IR after each pass and proves the register allocation, to find our bugs. */
    private static final boolean CHECKS = Boolean.getBoolean("inga.check");

    /** The best back end on all cores, optimized, with no time limit, macros or includes. */
    public static final Options DEFAULT = new Options(new Settings());

    private final Settings settings;

    /** Never changed once a final field holds it. */
    private static final class Settings {
        Set<CpuTarget.Option> targetOptions = CHECKS ? Set.of(CpuTarget.Option.CHECK) : Set.of();
        Backend backend = Backend.AUTO;
        int threads = Math.min(Runtime.getRuntime().availableProcessors(), Limits.MAX_THREADS);
        @Nullable Duration timeLimit;
        boolean optimizes = true;
        Flavour flavour = Flavour.EITHER;
        Map<String, String> defines = Map.of();
        Map<Integer, Number> specializations = Map.of();
        @Nullable Includes includes;
        @Nullable String entryPoint;
    }

    private Options(Settings settings) {
        this.settings = settings;
    }

    public Options withBackend(Backend backend) {
        Settings copy = copy();
        copy.backend = Objects.requireNonNull(backend);
        return new Options(copy);
    }

    /** The most threads that one run uses, the caller's included: from 1 to 1,024. */
    public Options withThreads(int threads) {
        if (threads < 1 || threads > Limits.MAX_THREADS) {
            throw new IllegalArgumentException(
                    "the number of threads must be from 1 to " + Limits.MAX_THREADS);
        }
        Settings copy = copy();
        copy.threads = threads;
        return new Options(copy);
    }

    /** Ends each run that takes longer with a {@link ShaderStoppedException}. */
    public Options withTimeLimit(Duration limit) {
        if (!limit.isPositive()) {
            throw new IllegalArgumentException("the time limit must be more than zero");
        }
        Settings copy = copy();
        copy.timeLimit = limit;
        return new Options(copy);
    }

    /** Without optimization, floating-point results may be rounded differently. */
    public Options withOptimization(boolean on) {
        Settings copy = copy();
        copy.optimizes = on;
        return new Options(copy);
    }

    /** Accepts only one API's GLSL. */
    public Options withFlavour(Flavour flavour) {
        Settings copy = copy();
        copy.flavour = Objects.requireNonNull(flavour);
        return new Options(copy);
    }

    /** Defines a GLSL macro, whose name may have parameters, as in {@code F(x)}. */
    public Options withDefine(String name, String body) {
        Settings copy = copy();
        copy.defines = new LinkedHashMap<>(copy.defines);
        copy.defines.put(Objects.requireNonNull(name), Objects.requireNonNull(body));
        return new Options(copy);
    }

    /** Sets a specialization constant; a {@code bool} is true unless it is given zero. */
    public Options withSpecialization(int id, Number value) {
        Settings copy = copy();
        copy.specializations = new LinkedHashMap<>(copy.specializations);
        copy.specializations.put(id, Objects.requireNonNull(value));
        return new Options(copy);
    }

    /**
     * Names the entry point of a SPIR-V module. Without this it is the only one, or else {@code
     * main}, which is also the only name that other languages have.
     */
    public Options withEntryPoint(String name) {
        Settings copy = copy();
        copy.entryPoint = Objects.requireNonNull(name);
        return new Options(copy);
    }

    public Options withIncludes(Includes includes) {
        Settings copy = copy();
        copy.includes = Objects.requireNonNull(includes);
        return new Options(copy);
    }

    public Backend backend() {
        return settings.backend;
    }

    public int threads() {
        return settings.threads;
    }

    /** Null if there is none. */
    public @Nullable Duration timeLimit() {
        return settings.timeLimit;
    }

    /** These options with the macro that says that SPIR-V for Vulkan is being made. */
    Options forVulkan() {
        boolean settled = flavour() != Flavour.EITHER || defines().containsKey("VULKAN");
        return settled ? this : withDefine("VULKAN", "100");
    }

    Flavour flavour() {
        return settings.flavour;
    }

    Map<String, String> defines() {
        return settings.defines;
    }

    Map<Integer, Number> specializations() {
        return settings.specializations;
    }

    @Nullable String entryPoint() {
        return settings.entryPoint;
    }

    @Nullable Includes includes() {
        return settings.includes;
    }

    Engine engine() {
        return backend().engine();
    }

    Limits limits() {
        Duration limit = settings.timeLimit;
        return new Limits(
                settings.threads,
                limit == null ? Limits.NO_TIME_LIMIT : TimeUnit.NANOSECONDS.convert(limit));
    }

    Pipeline pipeline() {
        return new Pipeline(settings.optimizes, CHECKS ? PassRunner.CHECKING : PassRunner.OFF);
    }

    Set<CpuTarget.Option> targetOptions() {
        return settings.targetOptions;
    }

    /** For tests of the back ends. */
    Options withTargetOptions(Set<CpuTarget.Option> options) {
        Settings changed = copy();
        changed.targetOptions = options;
        return new Options(changed);
    }

    private Settings copy() {
        Settings copy = new Settings();
        copy.backend = settings.backend;
        copy.threads = settings.threads;
        copy.targetOptions = settings.targetOptions;
        copy.timeLimit = settings.timeLimit;
        copy.optimizes = settings.optimizes;
        copy.flavour = settings.flavour;
        copy.defines = settings.defines;
        copy.specializations = settings.specializations;
        copy.includes = settings.includes;
        copy.entryPoint = settings.entryPoint;
        return copy;
    }
}
