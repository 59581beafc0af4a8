package inga.cli;

import inga.Backend;
import inga.Effect;
import inga.Options;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.Locale;

/** {@code inga render}. */
final class RenderCommand implements Command {
    private static final Flag SIZE = new Flag("--size", "WxH", "the picture's size in pixels");
    private static final Flag OUTPUT =
            new Flag("-o", "OUT", "a .png, a .rgba of raw pixels, or - for those on stdout");

    private record Drawing(Canvas canvas, Effect effect) implements Runnable {
        @Override
        public void run() {
            canvas.draw(effect);
        }
    }

    @Override
    public String name() {
        return "render";
    }

    @Override
    public String summary() {
        return "Draws an SkSL effect or a fragment shader";
    }

    @Override
    public String usage() {
        return "SHADER --size WxH -o OUT";
    }

    @Override
    public List<Flag> flags() {
        List<Flag> own = Flag.join(List.of(SIZE, OUTPUT), Flag.join(Scene.FLAGS, Frames.FLAGS));
        return Flag.join(own, Flag.join(ShaderFlags.RUNNING, List.of(Timing.REPEAT)));
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Options options = ShaderFlags.options(arguments);
        if (options.backend() != Backend.INTERPRETER) {
            Backend.warmUp();
        }
        int[] size = size(arguments.required(SIZE));
        String output = arguments.required(OUTPUT);
        Frames frames = Frames.of(arguments);
        boolean png = isPng(output);
        checkOutput(arguments, output, frames, png);
        Timing timing = new Timing(arguments);
        Scene scene = new Scene(arguments, options, timing, console);
        try (Arena arena = Arena.ofShared()) {
            Canvas canvas =
                    png
                            ? new Canvas.Png(size[0], size[1])
                            : new Canvas.Raw(arena, size[0], size[1]);
            Effect first = scene.at(frames, frames.first());
            long start = System.nanoTime();
            console.checkBackend(options);
            first.prepare(canvas.format());
            timing.compiledSince(start);
            int perFile = frames.isNumbered(output) ? 1 : frames.last() - frames.first() + 1;
            for (int frame = frames.first(); frame <= frames.last(); ) {
                try (OutputFile file = OutputFile.open(frames.fileOf(output, frame), console)) {
                    for (int end = frame + perFile; frame < end; frame++) {
                        timing.measure(new Drawing(canvas, scene.at(frames, frame)));
                        canvas.writeTo(file);
                    }
                    file.commit();
                }
            }
        }
        timing.print(console);
        return Failure.OK;
    }

    private static int[] size(String text) {
        String[] sides = text.toLowerCase(Locale.ROOT).split("x", -1);
        if (sides.length != 2) {
            throw SIZE.rejects(text, SIZE.value());
        }
        int width = Arguments.integer(SIZE, sides[0], 1, Effect.MAX_SIDE);
        int height = Arguments.integer(SIZE, sides[1], 1, Effect.MAX_SIDE);
        if (width * height > Effect.MAX_PIXELS) {
            throw SIZE.rejects(text, "at most " + Effect.MAX_PIXELS + " pixels in all");
        }
        return new int[] {width, height};
    }

    private static boolean isPng(String output) {
        String name = output.toLowerCase(Locale.ROOT);
        boolean png = name.endsWith(".png");
        if (!png && !name.endsWith(".rgba") && !name.equals(OutputFile.STANDARD_OUTPUT)) {
            throw OUTPUT.rejects(output, "a .png file, a .rgba file or -");
        }
        return png;
    }

    private static void checkOutput(
            Arguments arguments, String output, Frames frames, boolean png) {
        boolean several = frames.last() > frames.first();
        if (several && png && !frames.isNumbered(output)) {
            throw Failure.usage("a PNG holds one frame: name the files as in frame%04d.png");
        }
        if (arguments.has(Timing.REPEAT)
                && (several || output.equals(OutputFile.STANDARD_OUTPUT))) {
            throw Failure.usage(Timing.REPEAT.name() + " needs one frame and an output file");
        }
    }
}
