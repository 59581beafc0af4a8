package inga.x86;

import org.jspecify.annotations.Nullable;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Encodes {@link Form}s, as the Intel manual's volume 2, chapter 2 describes, and links jumps. */
final class Assembler {
    private static final int[] LEGACY_PREFIXES = {0, 0x66, 0xF3, 0xF2};
    private static final int POOL_ALIGNMENT = 64;

    /** Multi-byte no-ops of one to eight bytes, low byte first. */
    private static final long[] NOPS = {
        0x90, 0x9066, 0x1F0F, 0x401F0F, 0x441F0F, 0x441F0F66, 0x801F0F, 0x841F0F
    };

    private final int vectorBytes;
    private final @Nullable Listing listing;
    private final List<Fixup> fixups = new ArrayList<>();
    private final Label pool = new Label("pool");
    private byte[] bytes = new byte[4096];
    private int size;

    /** A place in the code. */
    static final class Label {
        final String name;
        int position = -1;

        Label(String name) {
            this.name = name;
        }
    }

    /** Four bytes at a position that are to hold a label's position plus an addend. */
    private record Fixup(int position, Label label, int addend) {}

    /** Makes an assembler for vectors of 32 bytes under VEX, or of 64 under EVEX. */
    Assembler(int vectorBytes, @Nullable Listing listing) {
        this.vectorBytes = vectorBytes;
        this.listing = listing;
    }

    void emit(Form form, Operand... operands) {
        emit(form, 0, 0, false, operands);
    }

    /**
     * Encodes one instruction.
     *
     * @param mask the mask register that chooses the lanes to write, or 0 for all
     * @param zeroing whether the other lanes become zero rather than stay
     * @param operands in Intel's order, without the immediate
     */
    void emit(Form form, int imm, int mask, boolean zeroing, Operand... operands) {
        boolean evex = form.has(Encoding.EVEX) && vectorBytes == 64;
        int reg = Encoding.digitOf(form.flags);
        int vvvv = 0;
        int rm = -1;
        int immBytes = 0;
        int immediate = imm;
        for (int i = 0; i < form.fields.length; i++) {
            switch (form.fields[i]) {
                case 'R' -> reg = operands[i].base();
                case 'V' -> vvvv = operands[i].base();
                case 'I' -> immBytes = 1;
                case 'J' -> immBytes = 4;
                case 'L' -> {
                    immediate = operands[i].base() << 4;
                    immBytes = 1;
                }
                default -> rm = i;
            }
        }
        Operand other = rm < 0 ? Operand.register(0) : operands[rm];
        boolean broadcast = evex && other.splat() && form.has(Encoding.BROADCAST);
        if (listing != null) {
            listing.instruction(size, form, imm, mask, zeroing, broadcast, operands);
        }
        if (evex) {
            int decoration = (zeroing ? 0x80 : 0) | (broadcast ? 0x10 : 0) | mask;
            evex(form, reg, vvvv, other, form.fields[rm] == 'G', decoration);
        } else if (form.has(Encoding.VEX)) {
            vex(form, reg, vvvv, other);
        } else {
            legacy(form, reg, other, namesLowByte(form, operands));
        }
        put(form.opcode + (form.has(Encoding.CONDITIONAL) ? imm : 0));
        if (rm >= 0) {
            int unit = !evex ? 1 : broadcast ? 4 : form.memoryBytes(rm, vectorBytes);
            modRm(reg, other, unit, immBytes);
        }
        put(immediate, immBytes);
    }

    void bind(Label label) {
        label.position = size;
        if (listing != null) {
            listing.label(label.name);
        }
    }

    /** Jumps to a label, always or if a condition holds. */
    void jump(@Nullable Condition condition, Label label) {
        if (listing != null) {
            listing.jump(size, condition, label.name);
        }
        int back = label.position - size - 2;
        if (label.position >= 0 && back == (byte) back) {
            put(condition == null ? 0xEB : 0x70 + condition.ordinal());
            put(back);
            return;
        }
        if (condition == null) {
            put(0xE9);
        } else {
            put(0x0F);
            put(0x80 + condition.ordinal());
        }
        relative(label, 0);
    }

    /** Pads with no-ops. */
    void align(int alignment) {
        while (size % alignment != 0) {
            int length = Math.min(-size & alignment - 1, NOPS.length);
            if (listing != null) {
                listing.nop(size);
            }
            put(NOPS[length - 1], length);
        }
    }

    /** Appends the constants, and gives the linked code. */
    ByteBuffer finish(byte[] constants) {
        if (listing != null) {
            listing.pool(size, constants);
        }
        while (size % POOL_ALIGNMENT != 0) {
            put(0xCC);
        }
        pool.position = size;
        ByteBuffer code =
                ByteBuffer.allocate(size + constants.length).order(ByteOrder.LITTLE_ENDIAN);
        code.put(0, bytes, 0, size).put(size, constants);
        for (Fixup fixup : fixups) {
            code.putInt(fixup.position(), fixup.label().position + fixup.addend());
        }
        return code;
    }

    /** Without a REX prefix, byte registers 4 to 7 are ah to bh. */
    private static boolean namesLowByte(Form form, Operand[] operands) {
        for (int i = 0; i < operands.length; i++) {
            if (form.classes[i] == 'b' && operands[i].isRegister() && operands[i].base() >= 4) {
                return true;
            }
        }
        return false;
    }

    /** Bit 3 of the three register numbers, as REX has them. */
    private static int extensions(int reg, Operand rm) {
        return (reg >> 3 & 1) << 2 | bit(rm.index(), 3) << 1 | bit(rm.base(), 3);
    }

    private static int bit(int register, int position) {
        return register < 0 ? 0 : register >> position & 1;
    }

    private void legacy(Form form, int reg, Operand rm, boolean needsRex) {
        if (form.has(Encoding.LOCK)) {
            put(0xF0);
        }
        if (Encoding.prefixOf(form.flags) != 0) {
            put(LEGACY_PREFIXES[Encoding.prefixOf(form.flags)]);
        }
        int rex = (form.has(Encoding.W) ? 8 : 0) | extensions(reg, rm);
        if (rex != 0 || needsRex) {
            put(0x40 | rex);
        }
        if (Encoding.mapOf(form.flags) != 0) {
            put(0x0F);
        }
    }

    private void vex(Form form, int reg, int vvvv, Operand rm) {
        int inverted = ~extensions(reg, rm) & 7;
        int length = form.has(Encoding.L0) ? 0 : 4;
        int last = (~vvvv & 15) << 3 | length | Encoding.prefixOf(form.flags);
        int map = Encoding.mapOf(form.flags);
        if (map == 1 && (inverted & 3) == 3 && !form.has(Encoding.W)) {
            put(0xC5);
            put(inverted << 5 & 0x80 | last);
        } else {
            put(0xC4);
            put(inverted << 5 | map);
            put((form.has(Encoding.W) ? 0x80 : 0) | last);
        }
    }

    private void evex(
            Form form, int reg, int vvvv, Operand rm, boolean vectorIndex, int decoration) {
        int extensions = extensions(reg, rm) | (rm.isRegister() ? bit(rm.base(), 4) << 1 : 0);
        int wide = form.has(Encoding.W | Encoding.EVEX_W) ? 0x80 : 0;
        int length = form.has(Encoding.L0) ? 0 : 0x40;
        put(0x62);
        put((~(extensions << 1 | bit(reg, 4)) & 15) << 4 | Encoding.mapOf(form.flags));
        put(wide | (~vvvv & 15) << 3 | 4 | Encoding.prefixOf(form.flags));
        put(decoration | length | (bit(vectorIndex ? rm.index() : vvvv, 4) ^ 1) << 3);
    }

    /** Under EVEX a one-byte displacement counts units of the operand's size. */
    private void modRm(int reg, Operand rm, int unit, int immBytes) {
        int field = (reg & 7) << 3;
        int base = rm.base() & 7;
        if (rm.isRegister()) {
            put(0xC0 | field | base);
            return;
        }
        if (rm.base() == Operand.POOL) {
            put(field | 5);
            relative(pool, rm.displacement() - immBytes);
            return;
        }
        int units = rm.displacement() / unit;
        boolean small = rm.displacement() % unit == 0 && units == (byte) units;
        int mode = rm.displacement() == 0 && base != 5 ? 0 : small ? 1 : 2;
        if (rm.index() != Operand.NONE || base == 4) {
            int index = rm.index() == Operand.NONE ? 4 : rm.index() & 7;
            put(mode << 6 | field | 4);
            put(Integer.numberOfTrailingZeros(rm.scale()) << 6 | index << 3 | base);
        } else {
            put(mode << 6 | field | base);
        }
        put(mode == 1 ? units : rm.displacement(), mode == 2 ? 4 : mode);
    }

    private void relative(Label label, int addend) {
        fixups.add(new Fixup(size, label, addend - size - 4));
        put(0, 4);
    }

    private void put(long value, int count) {
        for (int i = 0; i < count; i++) {
            put((int) (value >> 8 * i));
        }
    }

    private void put(int value) {
        if (size == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * size);
        }
        bytes[size++] = (byte) value;
    }
}
