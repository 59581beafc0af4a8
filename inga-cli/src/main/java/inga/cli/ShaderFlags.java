package inga.cli;

import inga.Backend;
import inga.Includes;
import inga.Options;
import inga.ShaderSource;
import inga.Stage;
import inga.runtime.Limits;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The flags that say how shaders are compiled and run, which commands share. */
final class ShaderFlags {
    static final Flag DEFINE = new Flag("-D", "NAME[=BODY]", "define a GLSL macro");
    static final Flag INCLUDE = new Flag("-I", "DIR", "look for #include files here too");
    static final Flag SPECIALIZE =
            new Flag("--specialize", "ID=VALUE", "set a specialization constant");
    static final Flag STAGE =
            new Flag(
                    "--stage",
                    "STAGE",
                    "vertex, fragment or compute; shader, color-filter or blender");
    static final Flag ENTRY = new Flag("--entry", "NAME", "the entry point of a SPIR-V module");
    static final Flag PLAIN = new Flag("-O0", "", "do not optimize");
    static final Flag OPTIMIZE = new Flag("-O", "", "optimize (the default)");
    static final Flag BACKEND = new Flag("--backend", "NAME", Arguments.listOf(Backend.values()));
    static final Flag THREADS = new Flag("--threads", "N", "use at most N threads, not all cores");
    static final Flag TIMEOUT = new Flag("--timeout", "SECONDS", "stop a run that takes longer");

    static final List<Flag> CHECKING = List.of(DEFINE, INCLUDE, SPECIALIZE, STAGE, ENTRY);
    static final List<Flag> COMPILING = Flag.join(CHECKING, List.of(PLAIN, OPTIMIZE, BACKEND));
    static final List<Flag> RUNNING = Flag.join(COMPILING, List.of(THREADS, TIMEOUT));

    private ShaderFlags() {}

    /** The options that the flags ask for; a command need not have them all. */
    static Options options(Arguments arguments) {
        Options options =
                Options.DEFAULT
                        .withIncludes(includes(arguments))
                        .withOptimization(!arguments.has(PLAIN));
        for (String macro : arguments.all(DEFINE)) {
            String[] parts = macro.split("=", 2);
            options = options.withDefine(parts[0], parts.length > 1 ? parts[1] : "1");
        }
        for (Arguments.Pair constant : arguments.pairs(SPECIALIZE)) {
            options =
                    options.withSpecialization(
                            Arguments.integer(SPECIALIZE, constant.name(), 0, Integer.MAX_VALUE),
                            Arguments.number(SPECIALIZE, constant.value()));
        }
        for (String name : arguments.all(ENTRY)) {
            options = options.withEntryPoint(name);
        }
        for (String name : arguments.all(BACKEND)) {
            options = options.withBackend(Arguments.choice(BACKEND, name, Backend.values()));
        }
        for (String count : arguments.all(THREADS)) {
            options = options.withThreads(Arguments.integer(THREADS, count, 1, Limits.MAX_THREADS));
        }
        for (String seconds : arguments.all(TIMEOUT)) {
            double nanos = Math.ceil(Arguments.positive(TIMEOUT, seconds) * 1e9);
            options = options.withTimeLimit(Duration.ofNanos((long) nanos));
        }
        return options;
    }

    static Includes includes(Arguments arguments) {
        List<Path> directories = new ArrayList<>();
        for (String directory : arguments.all(INCLUDE)) {
            directories.add(Arguments.path(directory));
        }
        return Includes.fromDisk(directories);
    }

    /** Reads a shader, in the stage that the flags or its name give. */
    static ShaderSource source(Arguments arguments, Path file) {
        String stage = arguments.optional(STAGE);
        return read(file, stage == null ? null : stage(stage));
    }

    static ShaderSource read(Path file, @Nullable Stage stage) {
        try {
            return stage == null ? ShaderSource.read(file) : ShaderSource.read(file, stage);
        } catch (IOException e) {
            throw Failure.cannot("read", file, e);
        } catch (IllegalArgumentException e) {
            throw Failure.input(e);
        }
    }

    private static Stage stage(String name) {
        return switch (name) {
            case "vert" -> Stage.VERTEX;
            case "frag" -> Stage.FRAGMENT;
            case "comp" -> Stage.COMPUTE;
            default -> Arguments.choice(STAGE, name, Stage.values());
        };
    }
}
