package inga.arm64;

import java.util.Arrays;

/**
 * The instructions, all of ARMv8.0: the bits that are fixed, and the text with a {@link Field} for
 * each operand. Operands are given with the registers first, and otherwise in the order of the
 * text.
 */
enum Form {
    // Floats.
    FADD(0x4E20_D400, "fadd v%d.%t, v%n.%t, v%m.%t"),
    FSUB(0x4EA0_D400, "fsub v%d.%t, v%n.%t, v%m.%t"),
    FMUL(0x6E20_DC00, "fmul v%d.%t, v%n.%t, v%m.%t"),
    FDIV(0x6E20_FC00, "fdiv v%d.%t, v%n.%t, v%m.%t"),
    FMLA(0x4E20_CC00, "fmla v%d.%t, v%n.%t, v%m.%t"),
    FMLS(0x4EA0_CC00, "fmls v%d.%t, v%n.%t, v%m.%t"),
    FABD(0x6EA0_D400, "fabd v%d.%t, v%n.%t, v%m.%t"),
    FMINNM(0x4EA0_C400, "fminnm v%d.%t, v%n.%t, v%m.%t"),
    FMAXNM(0x4E20_C400, "fmaxnm v%d.%t, v%n.%t, v%m.%t"),
    FCMEQ(0x4E20_E400, "fcmeq v%d.%t, v%n.%t, v%m.%t"),
    FCMGE(0x6E20_E400, "fcmge v%d.%t, v%n.%t, v%m.%t"),
    FCMGT(0x6EA0_E400, "fcmgt v%d.%t, v%n.%t, v%m.%t"),
    FNEG(0x6EA0_F800, "fneg v%d.%t, v%n.%t"),
    FABS(0x4EA0_F800, "fabs v%d.%t, v%n.%t"),
    FSQRT(0x6EA1_F800, "fsqrt v%d.%t, v%n.%t"),
    FRINTN(0x4E21_8800, "frintn v%d.%t, v%n.%t"),
    FRINTM(0x4E21_9800, "frintm v%d.%t, v%n.%t"),
    FRINTP(0x4EA1_8800, "frintp v%d.%t, v%n.%t"),
    FRINTZ(0x4EA1_9800, "frintz v%d.%t, v%n.%t"),
    SCVTF(0x4E21_D800, "scvtf v%d.%t, v%n.%t"),
    FCVTZS(0x4EA1_B800, "fcvtzs v%d.%t, v%n.%t"),
    FMUL_LANE(0x4F80_9000, "fmul v%d.4s, v%n.4s, v%m.s[%x]"),
    FMLA_LANE(0x4F80_1000, "fmla v%d.4s, v%n.4s, v%m.s[%x]"),
    FMLS_LANE(0x4F80_5000, "fmls v%d.4s, v%n.4s, v%m.s[%x]"),
    FCVTL(0x0E61_7800, "fcvtl v%d.2d, v%n.2s"),
    FCVTL2(0x4E61_7800, "fcvtl2 v%d.2d, v%n.4s"),
    FCVTN(0x0E61_6800, "fcvtn v%d.2s, v%n.2d"),
    FCVTN2(0x4E61_6800, "fcvtn2 v%d.4s, v%n.2d"),

    // Vectors of integers.
    ADD_V(0x4EA0_8400, "add v%d.4s, v%n.4s, v%m.4s"),
    SUB_V(0x6EA0_8400, "sub v%d.4s, v%n.4s, v%m.4s"),
    MUL_V(0x4EA0_9C00, "mul v%d.4s, v%n.4s, v%m.4s"),
    MLA(0x4EA0_9400, "mla v%d.4s, v%n.4s, v%m.4s"),
    SMIN(0x4EA0_6C00, "smin v%d.4s, v%n.4s, v%m.4s"),
    SMAX(0x4EA0_6400, "smax v%d.4s, v%n.4s, v%m.4s"),
    UMIN(0x6EA0_6C00, "umin v%d.4s, v%n.4s, v%m.4s"),
    UMAX(0x6EA0_6400, "umax v%d.4s, v%n.4s, v%m.4s"),
    UMINP(0x6EA0_AC00, "uminp v%d.4s, v%n.4s, v%m.4s"),
    UMAXP(0x6EA0_A400, "umaxp v%d.4s, v%n.4s, v%m.4s"),
    USHL(0x6EA0_4400, "ushl v%d.4s, v%n.4s, v%m.4s"),
    SSHL(0x4EA0_4400, "sshl v%d.4s, v%n.4s, v%m.4s"),
    CMEQ(0x6EA0_8C00, "cmeq v%d.4s, v%n.4s, v%m.4s"),
    CMGT(0x4EA0_3400, "cmgt v%d.4s, v%n.4s, v%m.4s"),
    CMGE(0x4EA0_3C00, "cmge v%d.4s, v%n.4s, v%m.4s"),
    CMHI(0x6EA0_3400, "cmhi v%d.4s, v%n.4s, v%m.4s"),
    CMHS(0x6EA0_3C00, "cmhs v%d.4s, v%n.4s, v%m.4s"),
    ABS(0x4EA0_B800, "abs v%d.4s, v%n.4s"),
    NEG_V(0x6EA0_B800, "neg v%d.4s, v%n.4s"),
    SHL(0x4F20_5400, "shl v%d.4s, v%n.4s, #%L"),
    USHR(0x6F20_0400, "ushr v%d.4s, v%n.4s, #%R"),
    SSHR(0x4F20_0400, "sshr v%d.4s, v%n.4s, #%R"),
    SRI(0x6F20_4400, "sri v%d.4s, v%n.4s, #%R"),
    SMULL_V(0x0EA0_C000, "smull v%d.2d, v%n.2s, v%m.2s"),
    SMULL2(0x4EA0_C000, "smull2 v%d.2d, v%n.4s, v%m.4s"),
    UMULL_V(0x2EA0_C000, "umull v%d.2d, v%n.2s, v%m.2s"),
    UMULL2(0x6EA0_C000, "umull2 v%d.2d, v%n.4s, v%m.4s"),
    SXTL(0x0F20_A400, "sxtl v%d.2d, v%n.2s"),
    SXTL2(0x4F20_A400, "sxtl2 v%d.2d, v%n.4s"),
    SQXTN(0x0EA1_4800, "sqxtn v%d.2s, v%n.2d"),
    SQXTN2(0x4EA1_4800, "sqxtn2 v%d.4s, v%n.2d"),
    ADDV(0x4EB1_B800, "addv s%d, v%n.4s"),
    AND_V(0x4E20_1C00, "and v%d.16b, v%n.16b, v%m.16b"),
    BIC_V(0x4E60_1C00, "bic v%d.16b, v%n.16b, v%m.16b"),
    ORR_V(0x4EA0_1C00, "orr v%d.16b, v%n.16b, v%m.16b"),
    ORN_V(0x4EE0_1C00, "orn v%d.16b, v%n.16b, v%m.16b"),
    EOR_V(0x6E20_1C00, "eor v%d.16b, v%n.16b, v%m.16b"),
    BSL(0x6E60_1C00, "bsl v%d.16b, v%n.16b, v%m.16b"),
    BIT(0x6EA0_1C00, "bit v%d.16b, v%n.16b, v%m.16b"),
    BIF(0x6EE0_1C00, "bif v%d.16b, v%n.16b, v%m.16b"),
    MVN_V(0x6E20_5800, "mvn v%d.16b, v%n.16b"),
    MOV_V(0x4EA0_1C00, "mov v%d.16b, v%v.16b"),
    ZEROS(0x6F00_E400, "movi v%d.2d, #0"),
    ONES(0x4F07_E7E0, "movi v%d.16b, #255"),

    // Moving lanes.
    UZP1(0x4E80_1800, "uzp1 v%d.4s, v%n.4s, v%m.4s"),
    UZP2(0x4E80_5800, "uzp2 v%d.4s, v%n.4s, v%m.4s"),
    ZIP1(0x4E80_3800, "zip1 v%d.4s, v%n.4s, v%m.4s"),
    ZIP2(0x4E80_7800, "zip2 v%d.4s, v%n.4s, v%m.4s"),
    TRN1(0x4E80_2800, "trn1 v%d.4s, v%n.4s, v%m.4s"),
    TRN2(0x4E80_6800, "trn2 v%d.4s, v%n.4s, v%m.4s"),
    REV64(0x4EA0_0800, "rev64 v%d.4s, v%n.4s"),
    EXT(0x6E00_0000, "ext v%d.16b, v%n.16b, v%m.16b, #%y"),
    TBL(0x4E00_0000, "tbl v%d.16b, {v%n.16b}, v%m.16b"),
    TBX(0x4E00_1000, "tbx v%d.16b, {v%n.16b}, v%m.16b"),
    DUP(0x4E04_0C00, "dup v%d.4s, w%n"),
    DUP_LANE(0x4E04_0400, "dup v%d.4s, v%n.s[%e]"),
    INS(0x6E04_0400, "mov v%d.s[%e], v%n.s[%f]"),
    FMOV_W(0x1E26_0000, "fmov w%d, s%n"),
    FMOV_X(0x9E66_0000, "fmov x%d, d%n"),
    UMOV_UPPER(0x4E18_3C00, "mov x%d, v%n.d[1]"),
    SMOV(0x4E04_2C00, "smov x%d, v%n.s[%e]"),

    // Scalars.
    ADD(0x0B00_0000, "add w%d, w%n, w%m"),
    SUB(0x4B00_0000, "sub w%d, w%n, w%m"),
    MUL(0x1B00_7C00, "mul w%d, w%n, w%m"),
    AND(0x0A00_0000, "and w%d, w%n, w%m"),
    ORR(0x2A00_0000, "orr w%d, w%n, w%m"),
    EOR(0x4A00_0000, "eor w%d, w%n, w%m"),
    LSL(0x1AC0_2000, "lsl w%d, w%n, w%m"),
    LSR(0x1AC0_2400, "lsr w%d, w%n, w%m"),
    ASR(0x1AC0_2800, "asr w%d, w%n, w%m"),
    ADD_IMM(0x1100_0000, "add w%d, w%n, #%u"),
    SUB_IMM(0x5100_0000, "sub w%d, w%n, #%u"),
    AND_IMM(0x1200_0000, "and w%d, w%n, #%b"),
    ORR_IMM(0x3200_0000, "orr w%d, w%n, #%b"),
    EOR_IMM(0x5200_0000, "eor w%d, w%n, #%b"),
    LSL_IMM(0x5300_0000, "lsl w%d, w%n, #%l"),
    LSR_IMM(0x5300_7C00, "lsr w%d, w%n, #%r"),
    ASR_IMM(0x1300_7C00, "asr w%d, w%n, #%r"),
    NEG(0x4B00_03E0, "neg w%d, w%m"),
    MVN(0x2A20_03E0, "mvn w%d, w%m"),
    RBIT(0x5AC0_0000, "rbit w%d, w%n"),
    CLZ(0x5AC0_1000, "clz w%d, w%n"),
    SMULL(0x9B20_7C00, "smull x%d, w%n, w%m"),
    UMULL(0x9BA0_7C00, "umull x%d, w%n, w%m"),
    SXTW(0x9340_7C00, "sxtw x%d, w%n"),
    HIGH_WORD(0xD360_FC00, "lsr x%d, x%n, #32"),
    ORR_HIGH(0xAA00_8000, "orr x%d, x%n, x%m, lsl #32"),
    MOV(0x2A00_03E0, "mov w%d, w%m"),
    MOV_X(0xAA00_03E0, "mov x%d, x%m"),
    MOVZ(0xD280_0000, "movz x%d, #%h, lsl #%w"),
    MOVK(0xF280_0000, "movk x%d, #%h, lsl #%w"),
    MOVN(0x9280_0000, "movn x%d, #%h, lsl #%w"),
    ADD_X(0x8B00_0000, "add x%d, x%n, x%m, lsl #%k"),
    ADD_SXTW(0x8B20_C800, "add x%d, x%n, w%m, sxtw #2"),
    ADD_X_IMM(0x9100_0000, "add x%d, x%n, #%u"),
    ADD_X_PAGES(0x9140_0000, "add x%d, x%n, #%u, lsl #12"),
    SUB_X_IMM(0xD100_0000, "sub x%d, x%n, #%u"),
    CMP(0x6B00_001F, "cmp w%n, w%m"),
    CMP_X(0xEB00_001F, "cmp x%n, x%m"),
    CMP_IMM(0x7100_001F, "cmp w%n, #%u"),
    CMP_X_IMM(0xF100_001F, "cmp x%n, #%u"),
    CMN_IMM(0x3100_001F, "cmn w%n, #%u"),
    CMN_X_IMM(0xB100_001F, "cmn x%n, #%u"),
    CSEL(0x9A80_0000, "csel x%d, x%n, x%m, %c"),
    CSET(0x1A9F_07E0, "cset w%d, %o"),

    // Memory.
    LDRB(0x3940_0000, "ldrb w%d, [x%n, #%u]"),
    LDRH(0x7940_0000, "ldrh w%d, [x%n, #%2]"),
    LDR_W(0xB940_0000, "ldr w%d, [x%n, #%4]"),
    LDR_X(0xF940_0000, "ldr x%d, [x%n, #%8]"),
    LDR_S(0xBD40_0000, "ldr s%d, [x%n, #%4]"),
    LDR_D(0xFD40_0000, "ldr d%d, [x%n, #%8]"),
    LDR_Q(0x3DC0_0000, "ldr q%d, [x%n, #%q]"),
    LDUR_Q(0x3CC0_0000, "ldur q%d, [x%n, #%s]"),
    STRB(0x3900_0000, "strb w%d, [x%n, #%u]"),
    STRH(0x7900_0000, "strh w%d, [x%n, #%2]"),
    STR_W(0xB900_0000, "str w%d, [x%n, #%4]"),
    STR_X(0xF900_0000, "str x%d, [x%n, #%8]"),
    STR_Q(0x3D80_0000, "str q%d, [x%n, #%q]"),
    STUR_Q(0x3C80_0000, "stur q%d, [x%n, #%s]"),
    LDP_Q(0xAD40_0000, "ldp q%d, q%a, [x%n, #%P]"),
    STP_Q(0xAD00_0000, "stp q%d, q%a, [x%n, #%P]"),
    LDR_S_INDEXED(0xBC60_D800, "ldr s%d, [x%n, w%m, sxtw #2]"),
    LD1R(0x4D40_C800, "ld1r {v%d.4s}, [x%n]"),
    LD1(0x0D40_8000, "ld1 {v%d.s}[%g], [x%n]"),
    LD1_UPPER(0x4D40_8400, "ld1 {v%d.d}[1], [x%n]"),
    LD1_LOWER(0x0D40_8400, "ld1 {v%d.d}[0], [x%n]"),
    ST1(0x0D00_8000, "st1 {v%d.s}[%g], [x%n]"),
    LDAXR(0x885F_FC00, "ldaxr w%d, [x%n]"),
    LDAXR_X(0xC85F_FC00, "ldaxr x%d, [x%n]"),
    STLXR(0x8800_FC00, "stlxr w%m, w%d, [x%n]"),
    STLXR_X(0xC800_FC00, "stlxr w%m, x%d, [x%n]"),
    DMB(0xD503_3BBF, "dmb ish"),
    PUSH(0xA980_03E0, "stp x%d, x%a, [sp, #%p]!"),
    POP(0xA8C0_03E0, "ldp x%d, x%a, [sp], #%p"),
    PUSH_D(0x6D80_03E0, "stp d%d, d%a, [sp, #%p]!"),
    POP_D(0x6CC0_03E0, "ldp d%d, d%a, [sp], #%p"),

    // Control. All but the last two go on with a label, which the assembler adds.
    B(0x1400_0000, "b"),
    B_IF(0x5400_0000, "b.%C"),
    CBZ(0x3400_0000, "cbz w%d,"),
    CBNZ(0x3500_0000, "cbnz w%d,"),
    TBZ(0x3600_0000, "tbz w%d, #%i,"),
    ADR(0x1000_0000, "adr x%d,"),
    RET(0xD65F_03C0, "ret"),
    NOP(0xD503_201F, "nop");

    private final int bits;
    private final String text;

    @SuppressWarnings("ImmutableEnumChecker") // never written
    final Field[] fields;

    Form(int bits, String text) {
        this.bits = bits;
        this.text = text;
        Field[] found = new Field[5];
        int count = 0;
        int registers = 0;
        for (int at = text.indexOf('%'); at >= 0; at = text.indexOf('%', at + 1)) {
            Field field = Field.of(text.charAt(at + 1));
            if (field.isRegister()) {
                System.arraycopy(found, registers, found, registers + 1, count++ - registers);
                found[registers++] = field;
            } else if (count == 0 || found[count - 1] != field) {
                found[count++] = field;
            }
        }
        fields = Arrays.copyOf(found, count);
    }

    int encode(int... operands) {
        int word = bits;
        for (int i = 0; i < fields.length; i++) {
            word |= fields[i].encode(operands[i]);
        }
        return word;
    }

    String text(int... operands) {
        StringBuilder line = new StringBuilder();
        int from = 0;
        for (int at = text.indexOf('%'); at >= 0; at = text.indexOf('%', from)) {
            Field field = Field.of(text.charAt(at + 1));
            line.append(text, from, at)
                    .append(field.text(operands[Arrays.asList(fields).indexOf(field)]));
            from = at + 2;
        }
        return line.append(text, from, text.length()).toString();
    }

    /** For a load or a store, the unit of its offset in bytes, or 0 if it has none. */
    int scale() {
        return switch (fields[fields.length - 1]) {
            case UNSIGNED -> 1;
            case OFFSET_2 -> 2;
            case OFFSET_4 -> 4;
            case OFFSET_8 -> 8;
            case OFFSET_16 -> 16;
            default -> 0;
        };
    }

    /** Cycles until the result is ready, about as on Neoverse and Apple cores. */
    int latency() {
        return switch (this) {
            case FDIV, FSQRT -> 10;
            case FMLA, FMLS, FMLA_LANE, FMLS_LANE, MUL_V, MLA, SCVTF, FCVTZS, DUP, ADDV -> 4;
            case FMUL, FMUL_LANE, FRINTN, FRINTM, FRINTP, FRINTZ, FMOV_W, FMOV_X, UMOV_UPPER -> 3;
            default -> compareTo(ADD) < 0 ? 2 : 1;
        };
    }
}
