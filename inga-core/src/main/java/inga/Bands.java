package inga;

import inga.kernel.effect.EffectKernel;
import inga.kernel.effect.Tile;
import inga.runtime.Work;
import inga.runtime.Worker;

import java.lang.foreign.MemorySegment;

/**
 * Draws a picture in bands, whose items are rows of tiles. Machine code writes native memory in
 * place. For the heap, each band goes through memory of the thread's own, while that is in cache.
 *
 * @param upwards whether the shader's row 0 is the bottom one
 */
record Bands(Target target, Tile tile, boolean upwards) implements Work {
    /** Fewer pixels are not worth handing to a thread. */
    private static final int MIN_PIXELS = 2 << 10;

    private static final int COPIED_PIXELS = 32 << 10;

    int items() {
        return Math.ceilDiv(target.height(), tile.height());
    }

    int grain() {
        return itemsFor(MIN_PIXELS);
    }

    /** What the kernel's slot starts with. */
    MemorySegment buffer() {
        return target.pixels().isNative() ? target.pixels() : MemorySegment.NULL;
    }

    @Override
    public void run(Worker worker, long from, long to) {
        int first = (int) from * tile.height();
        int end = Math.min((int) to * tile.height(), target.height());
        worker.setArgument(EffectKernel.WIDTH, target.width());
        worker.setArgument(EffectKernel.COLUMNS, tile.columns(target.width()));
        if (target.pixels().isNative()) {
            draw(worker, first, end, 0, (int) target.stride());
            return;
        }
        int rows = Math.min(itemsFor(COPIED_PIXELS) * tile.height(), end - first);
        long rowBytes = (long) target.width() * Integer.BYTES;
        MemorySegment band = worker.bindScratch(EffectKernel.TARGET, rows * rowBytes);
        for (int row = first; row < end; row += rows) {
            int count = Math.min(rows, end - row);
            int top = upwards ? target.height() - row - count : row;
            draw(worker, row, row + count, top, target.width());
            int atOnce = target.stride() == target.width() ? count : 1;
            for (int i = 0; i < count; i += atOnce) {
                long at = (top + i) * target.stride() * Integer.BYTES;
                MemorySegment.copy(band, i * rowBytes, target.pixels(), at, atOnce * rowBytes);
            }
        }
    }

    /** Draws some of the shader's rows into memory that starts at a row of the picture. */
    private void draw(Worker worker, int first, int end, int top, int stride) {
        int rowZero = upwards ? target.height() - 1 : 0;
        worker.setArgument(EffectKernel.FIRST_ROW, first);
        worker.setArgument(EffectKernel.END_ROW, end);
        worker.setArgument(EffectKernel.ORIGIN, (rowZero - top) * stride);
        worker.setArgument(EffectKernel.STRIDE, upwards ? -stride : stride);
        worker.call();
    }

    private int itemsFor(int pixels) {
        return Math.ceilDiv(pixels, target.width() * tile.height());
    }
}
