package inga.cli;

import inga.Diagnostic;
import inga.Options;
import inga.ShaderSource;
import inga.Shaders;
import inga.Spirv;
import inga.Translation;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code inga compile}. */
final class CompileCommand implements Command {
    private enum Target {
        IR("ir", "ir"),
        PREPROCESSED("preprocessed", "i"),
        X86_64("x86-64", "s"),
        AARCH64("aarch64", "s"),
        SPIRV("spirv", "spv"),
        SPIRV_ASM("spirv-asm", "spvasm"),
        GLSL("glsl", "glsl"),
        ESSL("essl", "glsl"),
        SKSL("sksl", "sksl"),
        DOT("dot", "dot");

        private final String word;
        private final String extension;

        Target(String word, String extension) {
            this.word = word;
            this.extension = extension;
        }

        Compiled compile(
                ShaderSource source,
                Options options,
                Spirv.Environment vulkan,
                boolean lines,
                @Nullable Integer version) {
            return switch (this) {
                case IR -> new Compiled(Shaders.ir(source, options));
                case PREPROCESSED -> new Compiled(Shaders.preprocess(source, options));
                case X86_64 -> new Compiled(Shaders.x86Assembly(source, options));
                case AARCH64 -> new Compiled(Shaders.aarch64Assembly(source, options));
                case DOT -> new Compiled(Shaders.dot(source, options));
                case GLSL, ESSL, SKSL ->
                        new Compiled(
                                version == null
                                        ? language().of(source, options)
                                        : language().of(source, options, version));
                case SPIRV, SPIRV_ASM -> {
                    Spirv module = Spirv.compile(source, options, vulkan, lines);
                    yield this == SPIRV
                            ? new Compiled(module.bytes(), module.warnings())
                            : new Compiled(new Shaders.Text(module.assembly(), module.warnings()));
                }
            };
        }

        Translation language() {
            return switch (this) {
                case GLSL -> Translation.GLSL;
                case ESSL -> Translation.ESSL;
                case SKSL -> Translation.SKSL;
                default -> throw Failure.usage(VERSION.name() + " is for glsl, essl and sksl");
            };
        }

        @Override
        public String toString() {
            return word;
        }
    }

    private static final class Compiled {
        final byte[] bytes;
        final List<Diagnostic> warnings;

        Compiled(byte[] bytes, List<Diagnostic> warnings) {
            this.bytes = bytes;
            this.warnings = warnings;
        }

        Compiled(Shaders.Text text) {
            this(text.text().getBytes(StandardCharsets.UTF_8), text.warnings());
        }
    }

    private static final Flag ENVIRONMENT =
            new Flag("--target-env", "ENV", "for SPIR-V: vulkan1.0 (the default) to vulkan1.3");
    private static final Flag VERSION =
            new Flag(
                    "--target-version",
                    "N",
                    "for glsl, essl and sksl (default: the oldest that fits)");
    private static final Flag LINES = new Flag("-g", "", "put source lines into SPIR-V");
    private static final Flag PREPROCESS =
            new Flag("-E", "", "only preprocess, whatever the target");
    private static final Flag TARGET = new Flag("--target", "T", Arguments.listOf(Target.values()));
    private static final Flag OUTPUT = new Flag("-o", "OUT", "the file to write (default stdout)");
    private static final Flag DIRECTORY =
            new Flag("--out-dir", "DIR", "write a.frag to DIR/a.frag.spv, or the like");

    @Override
    public String name() {
        return "compile";
    }

    @Override
    public String summary() {
        return "Writes shaders as SPIR-V, GLSL, SkSL, IR or assembly";
    }

    @Override
    public String usage() {
        return "FILE... --target T [-o OUT | --out-dir DIR]";
    }

    @Override
    public List<Flag> flags() {
        return Flag.join(
                List.of(TARGET, OUTPUT, DIRECTORY, ENVIRONMENT, VERSION, LINES, PREPROCESS),
                Flag.join(Dependencies.FLAGS, ShaderFlags.COMPILING));
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Options options = ShaderFlags.options(arguments);
        Target target =
                arguments.has(PREPROCESS)
                        ? Target.PREPROCESSED
                        : Arguments.choice(TARGET, arguments.required(TARGET), Target.values());
        String environment = arguments.optional(ENVIRONMENT);
        Spirv.Environment vulkan =
                environment == null
                        ? Spirv.Environment.VULKAN_1_0
                        : Arguments.choice(ENVIRONMENT, environment, Spirv.Environment.values());
        String number = arguments.has(PREPROCESS) ? null : arguments.optional(VERSION);
        Integer version =
                number == null
                        ? null
                        : Arguments.choice(
                                VERSION,
                                number,
                                target.language().versions().toArray(new Integer[0]));
        Map<Path, String> outputs = outputs(arguments, target);
        return new EachFile() {
            @Override
            int process(Path file) {
                String name = outputs.getOrDefault(file, OutputFile.STANDARD_OUTPUT);
                Dependencies dependencies = new Dependencies(arguments, file, name);
                Compiled compiled =
                        target.compile(
                                ShaderFlags.source(arguments, file),
                                options.withIncludes(dependencies),
                                vulkan,
                                arguments.has(LINES),
                                version);
                try (OutputFile output = OutputFile.open(name, console)) {
                    output.write(compiled.bytes);
                    output.commit();
                }
                dependencies.write(console);
                return console.report(compiled.warnings);
            }
        }.run(arguments.files(), console);
    }

    /** Where each file goes, unless to standard output. */
    private static Map<Path, String> outputs(Arguments arguments, Target target) {
        List<Path> files = arguments.files();
        String output = arguments.optional(OUTPUT);
        String directory = arguments.optional(DIRECTORY);
        if (directory == null) {
            if (files.size() > 1) {
                throw Failure.usage("several files need " + DIRECTORY);
            }
            return output == null ? Map.of() : Map.of(files.getFirst(), output);
        }
        if (output != null) {
            throw Failure.usage(OUTPUT.name() + " cannot go with " + DIRECTORY.name());
        }
        Map<Path, String> outputs = new HashMap<>();
        Map<Path, Path> sources = new HashMap<>();
        for (Path file : files) {
            Path to =
                    Arguments.path(directory).resolve(file.getFileName() + "." + target.extension);
            Path other = sources.put(to, file);
            if (other != null && !other.equals(file)) {
                throw Failure.usage(other + " and " + file + " would both be written to " + to);
            }
            outputs.put(file, to.toString());
        }
        try {
            Files.createDirectories(Arguments.path(directory));
        } catch (IOException e) {
            throw Failure.cannot("create", directory, e);
        }
        return outputs;
    }
}
