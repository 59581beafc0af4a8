package inga.testing;

import inga.ComputeShader;
import inga.Options;
import inga.ShaderException;
import inga.ShaderSource;
import inga.Stage;
import inga.source.Diagnostic;
import inga.source.Diagnostics;
import inga.source.Source;
import inga.source.Span;
import inga.testing.AmberScript.Outcome;
import inga.testing.AmberScript.Result;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Carries out a script that has been read. */
final class Runner implements AutoCloseable {
    private static final Pattern LINE_DIRECTIVE = Pattern.compile("#\\s*line\\b");

    /** Pipelines that differ only in their buffers share a compilation. */
    private record Variant(
            Pipeline.Shader shader, String entryPoint, Map<Integer, Number> constants) {}

    private final Options options;
    private final Map<Variant, ComputeShader> shaders = new HashMap<>();
    private final StringBuilder report = new StringBuilder();
    private int mismatches;
    private boolean broken;

    Runner(Options options) {
        this.options = options;
    }

    Result run(List<Pipeline> pipelines, List<Command> commands) {
        for (Pipeline pipeline : pipelines) {
            attempt(pipeline, pipeline.shader().code(), this::compile);
        }
        prepare(commands);
        execute(commands);
        return new Result(
                broken ? Outcome.ERROR : mismatches > 0 ? Outcome.FAILED : Outcome.PASSED,
                report.toString());
    }

    /** Finds a buffer that is missing or too small before anything runs. */
    private void prepare(List<Command> commands) {
        for (Command command : commands) {
            if (command instanceof Command.Run run) {
                attempt(run.pipeline(), run.span(), pipeline -> bind(pipeline).prepare());
            } else if (command instanceof Command.Repeat repeat) {
                prepare(repeat.body());
            }
        }
    }

    private void execute(List<Command> commands) {
        for (Command command : commands) {
            if (broken || mismatches == Diagnostics.LIMIT) {
                return;
            }
            switch (command) {
                case Command.Run run ->
                        attempt(
                                run.pipeline(),
                                run.span(),
                                pipeline -> bind(pipeline).dispatch(run.x(), run.y(), run.z()));
                case Command.Copy copy -> copy.to().memory().copyFrom(copy.from().memory());
                case Command.Repeat repeat -> repeat(repeat);
                case Expectation expectation -> check(expectation);
            }
        }
    }

    /** Stops after the first round that fails, as the rest would mostly say the same. */
    private void repeat(Command.Repeat repeat) {
        int before = report.length();
        for (int round = 0; round < repeat.count() && report.length() == before; round++) {
            execute(repeat.body());
        }
    }

    private void check(Expectation expectation) {
        Expectation.Mismatch mismatch = expectation.check();
        if (mismatch != null) {
            mismatches++;
            error(mismatch.span(), mismatch.message());
            report.append(mismatch.table()).append(mismatch.table().isEmpty() ? "" : "\n");
        }
    }

    private ComputeShader compile(Pipeline pipeline) {
        return shaders.computeIfAbsent(
                new Variant(pipeline.shader(), pipeline.entryPoint(), pipeline.constants()),
                variant -> {
                    Options specialized = options.withEntryPoint(variant.entryPoint);
                    for (Map.Entry<Integer, Number> constant : variant.constants.entrySet()) {
                        specialized =
                                specialized.withSpecialization(
                                        constant.getKey(), constant.getValue());
                    }
                    Span code = variant.shader.code();
                    return ComputeShader.compile(
                            new ShaderSource(
                                    code.source().name(),
                                    code.text(),
                                    variant.shader.language(),
                                    Stage.COMPUTE),
                            specialized);
                });
    }

    /** As in Vulkan, a pipeline may have buffers that its shader does not declare. */
    private ComputeShader bind(Pipeline pipeline) {
        ComputeShader shader = compile(pipeline);
        for (Map.Entry<Pipeline.Descriptor, List<MemorySegment>> entry :
                pipeline.buffers().entrySet()) {
            Pipeline.Descriptor at = entry.getKey();
            for (int element = 0; element < entry.getValue().size(); element++) {
                if (shader.hasBinding(at.set(), at.binding(), element)) {
                    shader =
                            shader.withBuffer(
                                    at.set(), at.binding(), element, entry.getValue().get(element));
                }
            }
        }
        MemorySegment pushed = pipeline.pushConstants();
        return pushed != null && shader.hasPushConstants()
                ? shader.withPushConstants(pushed)
                : shader;
    }

    /** Does a step unless one has gone wrong. A fault without a place is put at {@code place}. */
    private void attempt(Pipeline pipeline, Span place, Consumer<Pipeline> step) {
        if (broken) {
            return;
        }
        try {
            step.accept(pipeline);
        } catch (ShaderException e) {
            broken = true;
            e.diagnostics().stream()
                    .filter(inga.Diagnostic::isError)
                    .forEach(found -> shaderError(found, pipeline.shader().code(), place));
        } catch (IllegalArgumentException e) {
            broken = true;
            error(place, String.valueOf(e.getMessage()));
        }
    }

    /**
     * A shader is compiled alone, to keep its {@code __LINE__}; its errors are moved to the script.
     */
    private void shaderError(inga.Diagnostic found, Span code, Span place) {
        Source script = code.source();
        if (found.line() == 0) {
            error(place, found.message());
        } else if (!found.file().equals(script.name())
                || LINE_DIRECTIVE.matcher(code.text()).find()) {
            report.append(found.text()).append('\n');
        } else {
            int line =
                    Math.min(script.line(code.start()) + found.line() - 1, script.line(code.end()));
            int start = script.lineStart(line);
            int length = script.text().codePointCount(start, script.lineEnd(line));
            int offset =
                    script.text().offsetByCodePoints(start, Math.min(found.column() - 1, length));
            error(new Span(script, offset, offset), found.message());
        }
    }

    private void error(Span place, String message) {
        report.append(new Diagnostic(Diagnostic.Severity.ERROR, place, message).render())
                .append('\n');
    }

    @Override
    public void close() {
        shaders.values().forEach(ComputeShader::close);
    }
}
