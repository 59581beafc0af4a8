package inga.cli;

import inga.Effect;
import inga.Texture;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;

import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** The flags that bind pictures to a shader. */
final class TextureFlags {
    static final Flag TEXTURE =
            new Flag("--texture", "NAME=FILE", "bind a PNG or a JPEG to a child or a sampler");
    static final Flag FILTER =
            new Flag("--filter", "[NAME=]MODE", Arguments.listOf(Texture.Filter.values()));
    static final Flag WRAP =
            new Flag("--wrap", "[NAME=]MODE", Arguments.listOf(Texture.Wrap.values()));

    static final List<Flag> ALL = List.of(TEXTURE, FILTER, WRAP);

    private TextureFlags() {}

    /** Refuses a filter or a wrap mode when there is no picture to have it. */
    static void refuseSettings(Arguments arguments) {
        for (Flag flag : List.of(FILTER, WRAP)) {
            if (arguments.has(flag)) {
                throw Failure.usage(flag.name() + " needs a " + TEXTURE.name());
            }
        }
    }

    /** Reads a picture, with the filter and the wrap mode that the flags give its name. */
    static Texture load(Arguments arguments, Arguments.Pair binding) {
        Texture texture = Texture.of(read(binding.value()));
        for (String setting : arguments.all(FILTER)) {
            Texture.Filter filter = mode(FILTER, setting, Texture.Filter.values());
            if (applies(arguments, setting, binding.name())) {
                texture = texture.withFilter(filter);
            }
        }
        for (String setting : arguments.all(WRAP)) {
            Texture.Wrap wrap = mode(WRAP, setting, Texture.Wrap.values());
            if (applies(arguments, setting, binding.name())) {
                texture = texture.withWrap(wrap);
            }
        }
        return texture;
    }

    private static <T> T mode(Flag flag, String setting, T[] modes) {
        return Arguments.choice(flag, setting.substring(setting.indexOf('=') + 1), modes);
    }

    private static boolean applies(Arguments arguments, String setting, String texture) {
        int equals = setting.indexOf('=');
        if (equals < 0) {
            return true;
        }
        String name = setting.substring(0, equals);
        for (Arguments.Pair binding : arguments.pairs(TEXTURE)) {
            if (binding.name().equals(name)) {
                return name.equals(texture);
            }
        }
        throw Failure.usage("'" + setting + "' names no " + TEXTURE.name());
    }

    private static BufferedImage read(String file) {
        try (InputStream bytes = Files.newInputStream(Arguments.path(file));
                ImageInputStream in = new MemoryCacheImageInputStream(bytes)) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                throw new IOException("it is not a PNG, JPEG, GIF, BMP or TIFF picture");
            }
            ImageReader reader = readers.next();
            reader.setInput(in, true, true);
            Effect.checkSize(reader.getWidth(0), reader.getHeight(0));
            return reader.read(0);
        } catch (IOException e) {
            throw Failure.cannot("read", file, e);
        } catch (RuntimeException e) {
            // The JDK's decoders throw all kinds of these at a damaged file.
            throw Failure.input("cannot read " + file + ": " + e.getMessage());
        }
    }
}
