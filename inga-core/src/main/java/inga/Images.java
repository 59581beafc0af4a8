package inga;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;

/** Conversions of pictures whose pixels are {@code 0xAARRGGBB}. */
final class Images {
    private static final int OPAQUE = 0xFF00_0000;

    private Images() {}

    /** The pixels of an image, with straight alpha. */
    static int[] argb(BufferedImage image) {
        int width = image.getWidth();
        int height = image.getHeight();
        ColorModel model = image.getColorModel();
        boolean gray = model.getColorSpace().getType() == ColorSpace.TYPE_GRAY;
        // getRGB is slow on interleaved samples, and would brighten grey ones as if linear.
        if (!(model instanceof ComponentColorModel)
                || !(gray || model.getColorSpace().isCS_sRGB())
                || model.isAlphaPremultiplied()
                || model.getTransferType() > DataBuffer.TYPE_USHORT) {
            return image.getRGB(0, 0, width, height, null, 0, width);
        }
        int[] argb = new int[width * height];
        int bands = model.getNumComponents();
        int[] samples = new int[width * bands];
        for (int y = 0; y < height; y++) {
            image.getRaster().getPixels(0, y, width, 1, samples);
            for (int band = 0; band < bands; band++) {
                toEightBits(samples, band, bands, model.getComponentSize(band));
            }
            pack(samples, bands, argb, y * width);
        }
        return argb;
    }

    static int[] premultiplied(int[] argb) {
        int[] result = argb.clone();
        for (int i = 0; i < result.length; i++) {
            if ((result[i] & OPAQUE) != OPAQUE) {
                result[i] = premultiplied(result[i]);
            }
        }
        return result;
    }

    static int[] upsideDown(int[] pixels, int width) {
        int[] result = new int[pixels.length];
        for (int at = 0; at < pixels.length; at += width) {
            System.arraycopy(pixels, at, result, pixels.length - width - at, width);
        }
        return result;
    }

    private static int premultiplied(int argb) {
        int result = argb & OPAQUE;
        for (int shift = 0; shift < 24; shift += 8) {
            result |= ((argb >> shift & 0xFF) * (argb >>> 24) + 0x7F) / 0xFF << shift;
        }
        return result;
    }

    private static void toEightBits(int[] samples, int band, int bands, int bits) {
        int full = (1 << bits) - 1;
        for (int i = band; bits != 8 && i < samples.length; i += bands) {
            samples[i] = (samples[i] * 0xFF + full / 2) / full;
        }
    }

    /** From grey or RGB samples, each with or without alpha. */
    private static void pack(int[] samples, int bands, int[] argb, int start) {
        int step = bands < 3 ? 0 : 1;
        for (int i = 0, to = start; i < samples.length; i += bands) {
            int alpha = bands % 2 == 0 ? samples[i + bands - 1] << 24 : OPAQUE;
            argb[to++] = alpha | samples[i] << 16 | samples[i + step] << 8 | samples[i + 2 * step];
        }
    }
}
