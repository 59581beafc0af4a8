package inga.cli;

import com.pngencoder.PngEncoder;

import inga.Effect;
import inga.PixelFormat;

import java.awt.image.BufferedImage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Pixels in the form that one kind of output file wants. */
sealed interface Canvas {
    PixelFormat format();

    void draw(Effect effect);

    void writeTo(OutputFile file);

    /** Raw RGBA8, top row first. */
    record Raw(MemorySegment pixels, int width, int height) implements Canvas {
        Raw(Arena arena, int width, int height) {
            this(arena.allocate((long) width * height * Integer.BYTES, 64), width, height);
        }

        @Override
        public PixelFormat format() {
            return PixelFormat.RGBA8;
        }

        @Override
        public void draw(Effect effect) {
            effect.render(pixels, width, height, format());
        }

        @Override
        public void writeTo(OutputFile file) {
            file.write(pixels);
        }
    }

    record Png(BufferedImage image) implements Canvas {
        /** Higher levels take several times as long as most pictures do to draw. */
        private static final int COMPRESSION = 1;

        Png(int width, int height) {
            this(new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB));
        }

        @Override
        public PixelFormat format() {
            return PixelFormat.ARGB;
        }

        @Override
        public void draw(Effect effect) {
            effect.render(image);
        }

        @Override
        public void writeTo(OutputFile file) {
            file.write(
                    new PngEncoder()
                            .withBufferedImage(image)
                            .withCompressionLevel(COMPRESSION)
                            .withPredictorEncoding(true)
                            .withMultiThreadedCompressionEnabled(false)
                            .toBytes());
        }
    }
}
