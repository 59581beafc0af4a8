package inga.cli;

import inga.Backend;
import inga.ComputeShader;
import inga.Options;
import inga.ShaderSource;

import java.lang.foreign.Arena;
import java.util.List;

/** {@code inga run}. */
final class RunCommand implements Command {
    private static final Flag GROUPS =
            new Flag("--groups", "X[,Y[,Z]]", "how many workgroups to run");
    private static final Flag SAVE =
            new Flag("--save", "BINDING=FILE", "write a buffer afterwards; - is stdout");

    private record Dispatch(ComputeShader shader, int[] groups) implements Runnable {
        @Override
        public void run() {
            try {
                shader.dispatch(groups[0], groups[1], groups[2]);
            } catch (IllegalArgumentException e) {
                throw Failure.input(e);
            }
        }
    }

    @Override
    public String name() {
        return "run";
    }

    @Override
    public String summary() {
        return "Dispatches a compute shader";
    }

    @Override
    public String usage() {
        return "SHADER --groups X[,Y[,Z]]";
    }

    @Override
    public List<Flag> flags() {
        List<Flag> own =
                Flag.join(
                        List.of(GROUPS, BufferFlags.BUFFER, SAVE, Scene.UNIFORM), TextureFlags.ALL);
        return Flag.join(own, Flag.join(ShaderFlags.RUNNING, List.of(Timing.REPEAT)));
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Options options = ShaderFlags.options(arguments);
        if (options.backend() != Backend.INTERPRETER) {
            Backend.warmUp();
        }
        int[] groups = groups(arguments.required(GROUPS));
        if (!arguments.has(TextureFlags.TEXTURE)) {
            TextureFlags.refuseSettings(arguments);
        }
        Timing timing = new Timing(arguments);
        BufferFlags buffers = new BufferFlags(arguments);
        List<Arguments.Pair> saves = saves(arguments, buffers);
        ShaderSource source = ShaderFlags.source(arguments, arguments.file());
        try (Arena arena = Arena.ofShared()) {
            long start = System.nanoTime();
            ComputeShader shader = ComputeShader.compile(source, options);
            timing.compiledSince(start);
            console.report(shader.warnings());
            try {
                shader = buffers.bind(withUniforms(shader, arguments), arena);
            } catch (IllegalArgumentException e) {
                throw Failure.input(e);
            }
            start = System.nanoTime();
            console.checkBackend(options);
            shader.prepare();
            timing.compiledSince(start);
            runAndSave(new Dispatch(shader, groups), timing, saves, buffers, console);
        }
        timing.print(console);
        return Failure.OK;
    }

    /** Opens every output before the run, and commits none until all are written. */
    private static void runAndSave(
            Dispatch dispatch,
            Timing timing,
            List<Arguments.Pair> saves,
            BufferFlags buffers,
            Console console) {
        OutputFile[] files = new OutputFile[saves.size()];
        int opened = 0;
        try {
            for (; opened < files.length; opened++) {
                files[opened] = OutputFile.open(saves.get(opened).value(), console);
            }
            timing.measure(dispatch);
            for (int i = 0; i < files.length; i++) {
                files[i].write(buffers.get(saves.get(i).name()));
            }
            for (OutputFile file : files) {
                file.commit();
            }
        } finally {
            while (opened > 0) {
                files[--opened].close();
            }
        }
    }

    private static ComputeShader withUniforms(ComputeShader plain, Arguments arguments) {
        ComputeShader shader = plain;
        for (Arguments.Pair uniform : arguments.pairs(Scene.UNIFORM)) {
            shader = shader.with(uniform.name(), Arguments.numbers(Scene.UNIFORM, uniform.value()));
        }
        for (Arguments.Pair texture : arguments.pairs(TextureFlags.TEXTURE)) {
            shader = shader.with(texture.name(), TextureFlags.load(arguments, texture));
        }
        return shader;
    }

    private static List<Arguments.Pair> saves(Arguments arguments, BufferFlags buffers) {
        List<Arguments.Pair> saves = arguments.pairs(SAVE);
        for (Arguments.Pair save : saves) {
            if (!buffers.has(save.name())) {
                throw Failure.usage(
                        SAVE.name() + " names '" + save.name() + "', but no --buffer does");
            }
            if (save.value().equals(OutputFile.STANDARD_OUTPUT) && arguments.has(Timing.REPEAT)) {
                throw Failure.usage(Timing.REPEAT.name() + " needs stdout for itself");
            }
        }
        return saves;
    }

    private static int[] groups(String text) {
        int[] groups = {1, 1, 1};
        String[] counts = text.split(",", -1);
        if (counts.length > groups.length) {
            throw GROUPS.rejects(text, GROUPS.value());
        }
        for (int i = 0; i < counts.length; i++) {
            groups[i] = Arguments.integer(GROUPS, counts[i], 0, Integer.MAX_VALUE);
        }
        return groups;
    }
}
