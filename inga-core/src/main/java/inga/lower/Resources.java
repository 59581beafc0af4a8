package inga.lower;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Global;
import inga.ir.Value;
import inga.types.Layout;

/** Says where the uniforms, blocks and atomic counters of a program lie in a kernel's buffers. */
public interface Resources {
    /**
     * Where one loose uniform, block or counter lies.
     *
     * @param memory the result of {@link Builder#memory} for a buffer
     * @param offset where it starts in that buffer, in bytes
     * @param layout of the global's type; for an array of blocks, of one block. An atomic counter
     *     lies as a {@code u32} does, and the type in its layout is not looked at.
     * @param words an {@code i32}: how many whole words the buffer has, counted from its own start.
     *     Only unsized arrays use it; all else must be known to fit before the kernel runs.
     * @param spareBytes an {@code i32}: the 0 to 3 bytes after those words, which only arrays of 8-
     *     and 16-bit values can use
     */
    record Placement(Value memory, long offset, Layout layout, Value words, Value spareBytes) {
        /** In a buffer of whole words. */
        public Placement(Value memory, long offset, Layout layout, Value words) {
            this(memory, offset, layout, words, Constant.i32(0));
        }
    }

    /**
     * Places a global, building what it needs at the cursor. It is asked again at each access.
     *
     * @param element which binding of an array of blocks; otherwise zero
     */
    Placement place(Global global, int element, Builder builder);
}
