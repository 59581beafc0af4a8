package inga.testing;

import inga.Language;
import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads a script, creating its buffers. The first fault ends it with a {@link Refusal}. */
final class ScriptReader {
    private static final List<String> COMMANDS =
            List.of(
                    "SHADER",
                    "VIRTUAL_FILE",
                    "STRUCT",
                    "BUFFER",
                    "PIPELINE",
                    "DERIVE_PIPELINE",
                    "RUN",
                    "COPY",
                    "EXPECT",
                    "REPEAT",
                    "DEVICE_FEATURE",
                    "DEVICE_EXTENSION",
                    "DEVICE_PROPERTY",
                    "INSTANCE_EXTENSION",
                    "SET");

    /** The words that begin something that Inga cannot run, with what to call it. */
    private static final Map<String, String> UNSUPPORTED =
            Map.ofEntries(
                    Map.entry("IMAGE", "an image"),
                    Map.entry("SAMPLER", "a sampler"),
                    Map.entry("graphics", "a graphics pipeline"),
                    Map.entry("vertex", "a graphics pipeline"),
                    Map.entry("fragment", "a graphics pipeline"),
                    Map.entry("geometry", "a geometry shader"),
                    Map.entry("tessellation_control", "tessellation"),
                    Map.entry("tessellation_evaluation", "tessellation"),
                    Map.entry("raytracing", "ray tracing"),
                    Map.entry("ACCELERATION_STRUCTURE", "ray tracing"),
                    Map.entry("multi", "a shader of several stages"),
                    Map.entry("SPIRV-HEX", "binary SPIR-V"),
                    Map.entry("SPIRV-BIN", "binary SPIR-V"),
                    Map.entry("HLSL", "HLSL"),
                    Map.entry("OPENCL-C", "OpenCL C"));

    final List<Pipeline> pipelines = new ArrayList<>();
    final List<Command> commands = new ArrayList<>();

    private final Words words;
    private final ScriptFiles files;
    private final BufferReader bufferReader;
    private final Names<Span> virtualFiles = new Names<>("virtual file");
    private final Names<Pipeline.Shader> shaders = new Names<>("shader");
    private final Names<Buffer> buffers = new Names<>("buffer");
    private final Names<Pipeline> pipelineNames = new Names<>("pipeline");

    ScriptReader(Source source, ScriptFiles files, Arena arena) {
        this.words = new Words(source);
        this.files = files;
        this.bufferReader = new BufferReader(words, files, arena);
    }

    static Refusal unsupported(Span place, String what) {
        return new Refusal(
                place, what + " is not supported; only compute pipelines on buffers are");
    }

    void read() {
        if (!words.skipLines()) {
            throw new Refusal(words.peek(), "the script is empty");
        }
        while (words.skipLines()) {
            Span command = words.peek();
            refuseUnsupported();
            if (!COMMANDS.contains(command.text())) {
                throw words.expected("a command", COMMANDS);
            }
            if (words.at("RUN") || words.at("COPY") || words.at("EXPECT")) {
                commands.add(action());
            } else {
                declaration(words.next("a command"));
            }
            words.endCommand();
        }
    }

    private void declaration(Span command) {
        switch (command.text()) {
            case "SHADER" -> shader(command);
            case "VIRTUAL_FILE" ->
                    virtualFiles.declare(words.next("a path"), words.rawBlock(command));
            case "STRUCT" -> bufferReader.struct(command);
            case "BUFFER" -> {
                Span name = words.next("a name");
                buffers.declare(name, bufferReader.buffer(name));
            }
            case "PIPELINE" -> {
                expectSupported("compute");
                pipeline(command, words.next("a name"), null);
            }
            case "DERIVE_PIPELINE" -> {
                Span name = words.next("a name");
                words.expect("FROM");
                pipeline(command, name, pipelineNames.read(words));
            }
            case "REPEAT" -> repeat(command);
            case "SET" -> {
                // How long to wait for a GPU says nothing about a CPU.
                words.expect("ENGINE_DATA");
                words.expect("fence_timeout_ms");
                words.count("the time");
            }
            // A shader that uses what Inga lacks is refused when it is compiled.
            default -> words.next("the name of a capability");
        }
    }

    private void shader(Span command) {
        expectSupported("compute");
        Span name = words.next("a name");
        refuseUnsupported();
        Language language =
                words.expect("GLSL", "SPIRV-ASM").equals("GLSL")
                        ? Language.GLSL
                        : Language.SPIRV_ASSEMBLY;
        if (words.accept("TARGET_ENV")) {
            words.next("a target environment");
        }
        shaders.declare(name, new Pipeline.Shader(code(command), language));
    }

    private Span code(Span command) {
        if (words.accept("VIRTUAL_FILE")) {
            return virtualFiles.read(words);
        }
        if (words.accept("FILE")) {
            Source file = files.text(words.next("a file name"));
            return new Span(file, 0, file.text().length());
        }
        return words.rawBlock(command);
    }

    private void pipeline(Span command, Span name, @Nullable Pipeline parent) {
        Pipeline pipeline = new PipelineReader(words, shaders, buffers).read(command, parent);
        pipelineNames.declare(name, pipeline);
        pipelines.add(pipeline);
    }

    private void repeat(Span command) {
        int count = words.count("the number of rounds");
        words.endCommand();
        List<Command> body = new ArrayList<>();
        while (words.inBlock(command)) {
            body.add(action());
            words.endCommand();
        }
        commands.add(new Command.Repeat(count, body));
    }

    private Command action() {
        Span command = words.peek();
        return switch (words.expect("RUN", "COPY", "EXPECT")) {
            case "RUN" -> {
                words.accept("TIMED_EXECUTION");
                Pipeline pipeline = pipelineNames.read(words);
                String groups = "a number of workgroups";
                yield new Command.Run(
                        command,
                        pipeline,
                        words.count(groups),
                        words.count(groups),
                        words.count(groups));
            }
            case "COPY" -> {
                Buffer from = buffers.read(words);
                words.expect("TO");
                yield new Command.Copy(from, readLike(from, words, buffers));
            }
            default -> Expectation.read(command, words, buffers);
        };
    }

    /** Takes the name of a buffer that must have the type and size of {@code model}. */
    static Buffer readLike(Buffer model, Words words, Names<Buffer> buffers) {
        Span name = words.peek();
        Buffer buffer = buffers.read(words);
        String both = "'" + model.name() + "' and '" + buffer.name() + "'";
        if (!buffer.type().equals(model.type())) {
            throw new Refusal(name, both + " have different data types");
        }
        if (buffer.count() != model.count()) {
            throw new Refusal(
                    name, both + " hold " + model.count() + " and " + buffer.count() + " values");
        }
        return buffer;
    }

    private void expectSupported(String keyword) {
        refuseUnsupported();
        words.expect(keyword);
    }

    private void refuseUnsupported() {
        String what = UNSUPPORTED.get(words.peek().text());
        if (what != null) {
            throw unsupported(words.peek(), what);
        }
    }
}
