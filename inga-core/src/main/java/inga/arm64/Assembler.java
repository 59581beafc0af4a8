package inga.arm64;

import inga.source.Refusal;

import org.jspecify.annotations.Nullable;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects instructions, and their text if that is wanted. */
final class Assembler {
    /** Holds the frame's address throughout, and the result at the end. */
    static final int FRAME = 0;

    /** Holds the address of the constants throughout. */
    static final int POOL = 15;

    // Kept out of allocation, for use within one sequence.
    static final int SCRATCH = 16;
    static final int STATUS = 17;

    /** One more than an immediate of 12 bits can be. */
    static final int IMMEDIATE_LIMIT = 1 << 12;

    // How many instructions the two kinds of branch span.
    private static final int CONDITIONAL_REACH = 1 << 18;
    private static final int REACH = 1 << 25;

    /** The highest offset of the second of two vectors that one instruction moves. */
    private static final int PAIR_REACH = 1024;

    private final boolean far;
    private final @Nullable StringBuilder listing;
    private final List<Fixup> fixups = new ArrayList<>();
    private int[] words = new int[1024];
    private int size;
    private int labels;

    /** The last instruction, if it moves a vector and no label follows it. */
    private @Nullable Transfer last;

    private record Transfer(Form form, int register, int base, long offset) {}

    /** A place in the code. */
    static final class Label {
        private final String name;
        private int position = -1;

        Label(String name) {
            this.name = name;
        }
    }

    private record Fixup(int position, Form form, Label label) {}

    /** Makes an assembler; if {@code far}, a branch between blocks can go beyond 1 MiB. */
    Assembler(boolean far, boolean listed) {
        this.far = far;
        listing = listed ? new StringBuilder() : null;
    }

    void emit(Form form, int... operands) {
        if (listing != null) {
            list(listing, form.text(operands));
        }
        put(form.encode(operands));
    }

    /** Emits a form that ends in a label, which must be within its reach. */
    void emit(Form form, Label label, int... operands) {
        if (listing != null) {
            list(listing, form.text(operands) + " " + label.name);
        }
        fixups.add(new Fixup(size, form, label));
        put(form.encode(operands));
    }

    /**
     * Branches any distance, by {@code B_IF} and a condition, or by {@code CBZ} or {@code CBNZ}.
     */
    void branch(Form form, int operand, boolean negated, Label label) {
        Label target = far ? newLabel() : label;
        if (negated == far) {
            emit(form, target, operand);
        } else if (form == Form.B_IF) {
            emit(form, target, Condition.of(operand).opposite().ordinal());
        } else {
            emit(form == Form.CBZ ? Form.CBNZ : Form.CBZ, target, operand);
        }
        if (far) {
            emit(Form.B, label);
            bind(target);
        }
    }

    Label newLabel() {
        return new Label("l".concat(Integer.toString(labels++)));
    }

    void bind(Label label) {
        label.position = size;
        last = null;
        if (listing != null) {
            listing.append(label.name).append(":\n");
        }
    }

    void align(int bytes) {
        while (4 * size % bytes != 0) {
            emit(Form.NOP);
        }
    }

    void data(byte[] bytes) {
        IntBuffer data = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        while (data.hasRemaining()) {
            int[] row = new int[Math.min(4, data.remaining())];
            data.get(row);
            if (listing != null) {
                List<String> texts = Arrays.stream(row).mapToObj("0x%08x"::formatted).toList();
                list(listing, ".word " + String.join(", ", texts));
            }
            for (int word : row) {
                put(word);
            }
        }
    }

    /** Puts a constant in a general register. */
    void move(int register, long value) {
        long rest = value < 0 ? 0xFFFF : 0;
        int first = Long.numberOfTrailingZeros(value < 0 ? ~value : value) & 48;
        emit(
                value < 0 ? Form.MOVN : Form.MOVZ,
                register,
                (int) (value >> first & 0xFFFF ^ rest),
                first);
        for (int shift = first + 16; shift < 64; shift += 16) {
            if ((value >> shift & 0xFFFF) != rest) {
                emit(Form.MOVK, register, (int) (value >> shift & 0xFFFF), shift);
            }
        }
    }

    /**
     * Adds any offset to an address, by way of the scratch register, which must not be the base.
     */
    void add(int register, int base, long offset) {
        if (Math.abs(offset) < IMMEDIATE_LIMIT) {
            emit(
                    offset < 0 ? Form.SUB_X_IMM : Form.ADD_X_IMM,
                    register,
                    base,
                    (int) Math.abs(offset));
        } else if (offset > 0 && offset >> 12 < IMMEDIATE_LIMIT) {
            emit(Form.ADD_X_PAGES, register, base, (int) (offset >> 12));
            if (offset % IMMEDIATE_LIMIT != 0) {
                emit(Form.ADD_X_IMM, register, register, (int) offset % IMMEDIATE_LIMIT);
            }
        } else {
            move(SCRATCH, offset);
            emit(Form.ADD_X, register, base, SCRATCH, 0);
        }
    }

    /** Loads or stores at any offset. The lane is for the forms that have one. */
    void access(Form form, int register, int base, long offset, int lane) {
        int scale = form.scale();
        boolean aligned = scale > 0 && offset >= 0 && offset % scale == 0;
        if (aligned && scale == 16 && offset <= PAIR_REACH) {
            transfer(new Transfer(form, register, base, offset));
        } else if (aligned && offset / scale < IMMEDIATE_LIMIT) {
            emit(form, register, base, (int) offset);
        } else if (scale == 16 && offset >= -256 && offset < 256) {
            emit(form == Form.LDR_Q ? Form.LDUR_Q : Form.STUR_Q, register, base, (int) offset);
        } else if (offset == 0) {
            emit(form, register, base, lane);
        } else {
            int low = aligned ? (int) (offset % IMMEDIATE_LIMIT) : 0;
            add(SCRATCH, base, offset - low);
            emit(form, register, SCRATCH, scale > 0 ? low : lane);
        }
    }

    /** Moves a vector, in one instruction with the last if that was its neighbour. */
    private void transfer(Transfer next) {
        Transfer before = last;
        if (before == null
                || before.form != next.form
                || before.base != next.base
                || before.register == next.register
                || before.offset + 16 != next.offset) {
            emit(next.form, next.register, next.base, (int) next.offset);
            last = next;
            return;
        }
        size--;
        if (listing != null) {
            listing.setLength(listing.lastIndexOf("\n", listing.length() - 2) + 1);
        }
        Form pair = next.form == Form.LDR_Q ? Form.LDP_Q : Form.STP_Q;
        emit(pair, before.register, next.register, next.base, (int) before.offset);
    }

    /** Fills in the labels. Gives null if a branch fell short, which a far one cannot. */
    @Nullable ByteBuffer finish() {
        if (size >= REACH) {
            throw new Refusal(null, "the shader needs more than 128 MiB of machine code");
        }
        for (Fixup fixup : fixups) {
            int distance = fixup.label.position - fixup.position;
            if (fixup.form == Form.B) {
                words[fixup.position] |= distance & 2 * REACH - 1;
            } else if (Math.abs(distance) < CONDITIONAL_REACH) {
                // A bit test has a shorter field, and only ever skips a few instructions ahead.
                words[fixup.position] |= (distance & 2 * CONDITIONAL_REACH - 1) << 5;
            } else {
                return null;
            }
        }
        ByteBuffer bytes = ByteBuffer.allocate(4 * size).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(words, 0, size);
        return bytes;
    }

    /** The text so far, each line with its offset. */
    String listing() {
        return listing == null ? "" : listing.toString();
    }

    private void list(StringBuilder text, String line) {
        text.append("  %05x  %s\n".formatted(4 * size, line));
    }

    private void put(int word) {
        if (size == words.length) {
            words = Arrays.copyOf(words, 2 * size);
        }
        words[size++] = word;
        last = null;
    }
}
