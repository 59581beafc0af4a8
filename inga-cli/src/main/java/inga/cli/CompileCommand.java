package inga.cli;

import inga.Options;
import inga.ShaderSource;
import inga.Shaders;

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
        X86_64("x86-64", "s"),
        AARCH64("aarch64", "s");

        private final String word;
        private final String extension;

        Target(String word, String extension) {
            this.word = word;
            this.extension = extension;
        }

        Shaders.Text compile(ShaderSource source, Options options) {
            return switch (this) {
                case IR -> Shaders.ir(source, options);
                case X86_64 -> Shaders.x86Assembly(source, options);
                case AARCH64 -> Shaders.aarch64Assembly(source, options);
            };
        }

        @Override
        public String toString() {
            return word;
        }
    }

    private static final Flag TARGET = new Flag("--target", "T", Arguments.listOf(Target.values()));
    private static final Flag OUTPUT = new Flag("-o", "OUT", "the file to write (default stdout)");
    private static final Flag DIRECTORY =
            new Flag("--out-dir", "DIR", "write a.frag to DIR/a.frag.ir or DIR/a.frag.s");

    @Override
    public String name() {
        return "compile";
    }

    @Override
    public String summary() {
        return "Writes the IR or the machine code of shaders as text";
    }

    @Override
    public String usage() {
        return "FILE... --target T [-o OUT | --out-dir DIR]";
    }

    @Override
    public List<Flag> flags() {
        return Flag.join(List.of(TARGET, OUTPUT, DIRECTORY), ShaderFlags.COMPILING);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Options options = ShaderFlags.options(arguments);
        Target target = Arguments.choice(TARGET, arguments.required(TARGET), Target.values());
        Map<Path, String> outputs = outputs(arguments, target);
        return new EachFile() {
            @Override
            int process(Path file) {
                Shaders.Text compiled =
                        target.compile(ShaderFlags.source(arguments, file), options);
                String name = outputs.getOrDefault(file, OutputFile.STANDARD_OUTPUT);
                try (OutputFile output = OutputFile.open(name, console)) {
                    output.write(compiled.text().getBytes(StandardCharsets.UTF_8));
                    output.commit();
                }
                return console.report(compiled.warnings());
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
