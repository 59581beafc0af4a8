package inga.x86;

import static inga.x86.Encoding.BOTH;
import static inga.x86.Encoding.BROADCAST;
import static inga.x86.Encoding.CONDITIONAL;
import static inga.x86.Encoding.DOUBLES;
import static inga.x86.Encoding.EVEX;
import static inga.x86.Encoding.EVEX_W;
import static inga.x86.Encoding.INTS;
import static inga.x86.Encoding.INTS_38;
import static inga.x86.Encoding.L0;
import static inga.x86.Encoding.L1;
import static inga.x86.Encoding.LOCK;
import static inga.x86.Encoding.M0F;
import static inga.x86.Encoding.M0F38;
import static inga.x86.Encoding.M0F3A;
import static inga.x86.Encoding.P66;
import static inga.x86.Encoding.PF2;
import static inga.x86.Encoding.PF3;
import static inga.x86.Encoding.SINGLES;
import static inga.x86.Encoding.VEX;
import static inga.x86.Encoding.W;
import static inga.x86.Encoding.digit;

import java.util.Locale;

/**
 * The encodings, one row each: {@link Encoding} flags, the opcode, and the operands in Intel's
 * order. A name ends at its first underscore, and a row may give another for EVEX.
 *
 * <p>An operand is its field, then its class, then the size in memory if that is not the class's.
 * Fields: {@code R} ModRM.reg, {@code V} vvvv, {@code M} register or memory, {@code U} a register
 * in ModRM.rm, {@code A} memory only, {@code G} memory with a vector index of that class, {@code L}
 * a register in the immediate, {@code I} and {@code J} an immediate of 8 and 32 bits. Classes:
 * {@code v} a whole vector, {@code h} half of one, {@code x} 128 bits, {@code k} a mask, and {@code
 * b w d q} general registers.
 */
enum Form {
    // Floats.
    VADDPS(SINGLES, 0x58, "Rv Vv Mv"),
    VMULPS(SINGLES, 0x59, "Rv Vv Mv"),
    VSUBPS(SINGLES, 0x5C, "Rv Vv Mv"),
    VMINPS(SINGLES, 0x5D, "Rv Vv Mv"),
    VDIVPS(SINGLES, 0x5E, "Rv Vv Mv"),
    VMAXPS(SINGLES, 0x5F, "Rv Vv Mv"),
    VANDPS(SINGLES, 0x54, "Rv Vv Mv"),
    VANDNPS(SINGLES, 0x55, "Rv Vv Mv"),
    VORPS(SINGLES, 0x56, "Rv Vv Mv"),
    VXORPS(SINGLES, 0x57, "Rv Vv Mv"),
    VSQRTPS(SINGLES, 0x51, "Rv Mv"),
    VROUNDPS(BOTH | BROADCAST | P66 | M0F3A, 0x08, "Rv Mv I", "vrndscaleps"),
    VCMPPS(VEX | M0F, 0xC2, "Rv Vv Mv I"),
    VCMPPS_K(EVEX | BROADCAST | M0F, 0xC2, "Rk Vv Mv I"),

    // Doubles.
    VADDPD(DOUBLES, 0x58, "Rv Vv Mv"),
    VMULPD(DOUBLES, 0x59, "Rv Vv Mv"),
    VSUBPD(DOUBLES, 0x5C, "Rv Vv Mv"),
    VMINPD(DOUBLES, 0x5D, "Rv Vv Mv"),
    VDIVPD(DOUBLES, 0x5E, "Rv Vv Mv"),
    VMAXPD(DOUBLES, 0x5F, "Rv Vv Mv"),
    VSQRTPD(DOUBLES, 0x51, "Rv Mv"),
    VROUNDPD(BOTH | EVEX_W | P66 | M0F3A, 0x09, "Rv Mv I", "vrndscalepd"),
    VCMPPD(VEX | P66 | M0F, 0xC2, "Rv Vv Mv I"),
    VCMPPD_K(EVEX | W | P66 | M0F, 0xC2, "Rk Vv Mv I"),

    // Fused multiply-add, in the order that `fused` counts on.
    VFMADD132PS(INTS_38, 0x98, "Rv Vv Mv"),
    VFMADD213PS(INTS_38, 0xA8, "Rv Vv Mv"),
    VFMADD231PS(INTS_38, 0xB8, "Rv Vv Mv"),
    VFMSUB132PS(INTS_38, 0x9A, "Rv Vv Mv"),
    VFMSUB213PS(INTS_38, 0xAA, "Rv Vv Mv"),
    VFMSUB231PS(INTS_38, 0xBA, "Rv Vv Mv"),
    VFNMADD132PS(INTS_38, 0x9C, "Rv Vv Mv"),
    VFNMADD213PS(INTS_38, 0xAC, "Rv Vv Mv"),
    VFNMADD231PS(INTS_38, 0xBC, "Rv Vv Mv"),
    VFNMSUB132PS(INTS_38, 0x9E, "Rv Vv Mv"),
    VFNMSUB213PS(INTS_38, 0xAE, "Rv Vv Mv"),
    VFNMSUB231PS(INTS_38, 0xBE, "Rv Vv Mv"),
    VFMADD132PD(BOTH | W | P66 | M0F38, 0x98, "Rv Vv Mv"),
    VFMADD213PD(BOTH | W | P66 | M0F38, 0xA8, "Rv Vv Mv"),
    VFMADD231PD(BOTH | W | P66 | M0F38, 0xB8, "Rv Vv Mv"),
    VFMSUB132PD(BOTH | W | P66 | M0F38, 0x9A, "Rv Vv Mv"),
    VFMSUB213PD(BOTH | W | P66 | M0F38, 0xAA, "Rv Vv Mv"),
    VFMSUB231PD(BOTH | W | P66 | M0F38, 0xBA, "Rv Vv Mv"),
    VFNMADD132PD(BOTH | W | P66 | M0F38, 0x9C, "Rv Vv Mv"),
    VFNMADD213PD(BOTH | W | P66 | M0F38, 0xAC, "Rv Vv Mv"),
    VFNMADD231PD(BOTH | W | P66 | M0F38, 0xBC, "Rv Vv Mv"),
    VFNMSUB132PD(BOTH | W | P66 | M0F38, 0x9E, "Rv Vv Mv"),
    VFNMSUB213PD(BOTH | W | P66 | M0F38, 0xAE, "Rv Vv Mv"),
    VFNMSUB231PD(BOTH | W | P66 | M0F38, 0xBE, "Rv Vv Mv"),

    // Conversions.
    VCVTDQ2PS(SINGLES, 0x5B, "Rv Mv"),
    VCVTTPS2DQ(SINGLES | PF3, 0x5B, "Rv Mv"),
    VCVTPS2PD(BOTH | M0F, 0x5A, "Rv Mh"),
    VCVTPD2PS(DOUBLES, 0x5A, "Rh Mv"),
    VCVTDQ2PD(BOTH | PF3 | M0F, 0xE6, "Rv Mh"),
    VCVTTPD2DQ(DOUBLES, 0xE6, "Rh Mv"),

    // Integers.
    VPADDD(INTS, 0xFE, "Rv Vv Mv"),
    VPSUBD(INTS, 0xFA, "Rv Vv Mv"),
    VPMULLD(INTS_38, 0x40, "Rv Vv Mv"),
    VPMINSD(INTS_38, 0x39, "Rv Vv Mv"),
    VPMAXSD(INTS_38, 0x3D, "Rv Vv Mv"),
    VPMINUD(INTS_38, 0x3B, "Rv Vv Mv"),
    VPMAXUD(INTS_38, 0x3F, "Rv Vv Mv"),
    VPSLLVD(INTS_38, 0x47, "Rv Vv Mv"),
    VPSRLVD(INTS_38, 0x45, "Rv Vv Mv"),
    VPSRAVD(INTS_38, 0x46, "Rv Vv Mv"),
    VPMULUDQ(DOUBLES, 0xF4, "Rv Vv Mv"),
    VPMULDQ(BOTH | EVEX_W | P66 | M0F38, 0x28, "Rv Vv Mv"),
    VPABSD(INTS_38, 0x1E, "Rv Mv"),
    VPAND(INTS, 0xDB, "Rv Vv Mv", "vpandd"),
    VPANDN(INTS, 0xDF, "Rv Vv Mv", "vpandnd"),
    VPOR(INTS, 0xEB, "Rv Vv Mv", "vpord"),
    VPXOR(INTS, 0xEF, "Rv Vv Mv", "vpxord"),
    VPSLLD(INTS | digit(6), 0x72, "Vv Uv I"),
    VPSRLD(INTS | digit(2), 0x72, "Vv Uv I"),
    VPSRAD(INTS | digit(4), 0x72, "Vv Uv I"),
    VPROLD(EVEX | P66 | M0F | digit(1), 0x72, "Vv Uv I"),
    VPCMPEQD(VEX | P66 | M0F, 0x76, "Rv Vv Mv"),
    VPCMPGTD(VEX | P66 | M0F, 0x66, "Rv Vv Mv"),
    VPCMPD(EVEX | BROADCAST | P66 | M0F3A, 0x1F, "Rk Vv Mv I"),
    VPCMPUD(EVEX | BROADCAST | P66 | M0F3A, 0x1E, "Rk Vv Mv I"),

    // Blends and shuffles.
    VBLENDVPS(VEX | P66 | M0F3A, 0x4A, "Rv Vv Mv Lv"),
    VBLENDPS(VEX | P66 | M0F3A, 0x0C, "Rv Vv Mv I"),
    VBLENDMPS(EVEX | BROADCAST | P66 | M0F38, 0x65, "Rv Vv Mv"),
    VBLENDMPD(EVEX | W | P66 | M0F38, 0x65, "Rv Vv Mv"),
    VPSHUFD(INTS, 0x70, "Rv Mv I"),
    VSHUFPS(SINGLES, 0xC6, "Rv Vv Mv I"),
    VUNPCKLPS(SINGLES, 0x14, "Rv Vv Mv"),
    VUNPCKHPS(SINGLES, 0x15, "Rv Vv Mv"),
    VPERMD(INTS_38, 0x36, "Rv Vv Mv"),
    VPERMT2D(EVEX | P66 | M0F38, 0x7E, "Rv Vv Mv"),
    VPERMQ(VEX | W | P66 | M0F3A, 0x00, "Rv Mv I"),
    VPERM2F128(VEX | P66 | M0F3A, 0x06, "Rv Vv Mv I"),
    VEXTRACTF128(VEX | P66 | M0F3A, 0x19, "Uh Rv I"),
    VINSERTF128(VEX | P66 | M0F3A, 0x18, "Rv Vv Mh I"),
    VEXTRACTF64X4(EVEX | W | P66 | M0F3A, 0x1B, "Uh Rv I"),
    VINSERTF64X4(EVEX | W | P66 | M0F3A, 0x1A, "Rv Vv Mh I"),

    // Moves, loads and stores of vectors.
    VMOVAPS(BOTH | M0F, 0x28, "Rv Mv"),
    VMOVUPS(BOTH | M0F, 0x10, "Rv Mv"),
    VMOVUPS_STORE(BOTH | M0F, 0x11, "Mv Rv"),
    VMOVUPS_128(VEX | L0 | M0F, 0x10, "Rx Mx"),
    VMOVUPS_STORE_128(VEX | L0 | M0F, 0x11, "Mx Rx"),
    VMASKMOVPS(VEX | P66 | M0F38, 0x2C, "Rv Vv Av"),
    VMASKMOVPS_STORE(VEX | P66 | M0F38, 0x2E, "Av Vv Rv"),
    VMOVD(BOTH | L0 | P66 | M0F, 0x6E, "Rx Md"),
    VMOVD_OUT(BOTH | L0 | P66 | M0F, 0x7E, "Ud Rx"),
    VMOVUPS_QUAD(BOTH | L0 | M0F, 0x10, "Rx Ax"),
    VMOVUPS_STORE_QUAD(BOTH | L0 | M0F, 0x11, "Ax Rx"),
    VINSERTF128_QUAD(BOTH | P66 | M0F3A, 0x18, "Rv Vv Ax I", "vinsertf32x4"),
    VEXTRACTF128_QUAD(BOTH | P66 | M0F3A, 0x19, "Ax Rv I", "vextractf32x4"),
    VMOVQ(VEX | L0 | PF3 | M0F, 0x7E, "Rx Mx8"),
    VMOVHPS(VEX | L0 | M0F, 0x16, "Rx Vx Ax8"),
    VINSERTPS(VEX | L0 | P66 | M0F3A, 0x21, "Rx Vx Mx4 I"),
    VBROADCASTSS(BOTH | P66 | M0F38, 0x18, "Rv Mx4"),
    VPBROADCASTD(EVEX | P66 | M0F38, 0x7C, "Rv Ud"),
    VPGATHERDD(VEX | P66 | M0F38, 0x90, "Rv Gv4 Vv"),
    VPGATHERDQ(VEX | W | P66 | M0F38, 0x90, "Rv Gh8 Vv"),
    VPGATHERDD_K(EVEX | P66 | M0F38, 0x90, "Rv Gv4"),
    VPGATHERDQ_K(EVEX | W | P66 | M0F38, 0x90, "Rv Gh8"),
    VPSCATTERDD(EVEX | P66 | M0F38, 0xA0, "Gv4 Rv"),
    VZEROUPPER(VEX | L0 | M0F, 0x77, ""),

    // Masks.
    VMOVMSKPS(VEX | M0F, 0x50, "Rd Uv"),
    VTESTPS(VEX | P66 | M0F38, 0x0E, "Rv Mv"),
    KANDW(VEX | L1 | M0F, 0x41, "Rk Vk Uk"),
    KANDNW(VEX | L1 | M0F, 0x42, "Rk Vk Uk"),
    KORW(VEX | L1 | M0F, 0x45, "Rk Vk Uk"),
    KXNORW(VEX | L1 | M0F, 0x46, "Rk Vk Uk"),
    KXORW(VEX | L1 | M0F, 0x47, "Rk Vk Uk"),
    KUNPCKBW(VEX | L1 | P66 | M0F, 0x4B, "Rk Vk Uk"),
    KSHIFTRW(VEX | L0 | W | P66 | M0F3A, 0x30, "Rk Uk I"),
    KNOTW(VEX | L0 | M0F, 0x44, "Rk Uk"),
    KORTESTW(VEX | L0 | M0F, 0x98, "Rk Uk"),
    KMOVW(VEX | L0 | M0F, 0x90, "Rk Mk"),
    KMOVW_STORE(VEX | L0 | M0F, 0x91, "Ak2 Rk"),
    KMOVW_IN(VEX | L0 | M0F, 0x92, "Rk Ud"),
    KMOVW_OUT(VEX | L0 | M0F, 0x93, "Rd Uk"),

    // General registers.
    ADD(0, 0x03, "Rd Md"),
    ADD_IMM(digit(0), 0x81, "Md J"),
    OR(0, 0x0B, "Rd Md"),
    OR_IMM(digit(1), 0x81, "Md J"),
    AND(0, 0x23, "Rd Md"),
    AND_IMM(digit(4), 0x81, "Md J"),
    SUB(0, 0x2B, "Rd Md"),
    SUB_IMM(digit(5), 0x81, "Md J"),
    XOR(0, 0x33, "Rd Md"),
    XOR_IMM(digit(6), 0x81, "Md J"),
    CMP(0, 0x3B, "Rd Md"),
    CMP_IMM(digit(7), 0x81, "Md J"),
    OR_64(W, 0x0B, "Rq Mq"),
    TEST(0, 0x85, "Ud Rd"),
    NEG(digit(3), 0xF7, "Md"),
    IMUL(M0F, 0xAF, "Rd Md"),
    IMUL_64(W | M0F, 0xAF, "Rq Mq"),
    IMUL_IMM(0, 0x69, "Rd Md J"),
    SHL(digit(4), 0xC1, "Md I"),
    SHR(digit(5), 0xC1, "Md I"),
    SAR(digit(7), 0xC1, "Md I"),
    SHL_64(W | digit(4), 0xC1, "Mq I"),
    SHR_64(W | digit(5), 0xC1, "Mq I"),
    SHLX(VEX | L0 | P66 | M0F38, 0xF7, "Rd Md Vd"),
    SHRX(VEX | L0 | PF2 | M0F38, 0xF7, "Rd Md Vd"),
    SARX(VEX | L0 | PF3 | M0F38, 0xF7, "Rd Md Vd"),
    TZCNT(PF3 | M0F, 0xBC, "Rd Md"),
    MOV(0, 0x8B, "Rd Md"),
    MOV_64(W, 0x8B, "Rq Mq"),
    MOV_IMM(digit(0), 0xC7, "Md J"),
    MOVSXD(W, 0x63, "Rq Md"),
    MOVZX_8(M0F, 0xB6, "Rd Mb"),
    MOVZX_16(M0F, 0xB7, "Rd Mw"),
    MOV_STORE_8(0, 0x88, "Mb Rb"),
    MOV_STORE_16(P66, 0x89, "Mw Rw"),
    MOV_STORE(0, 0x89, "Md Rd"),
    MOV_STORE_64(W, 0x89, "Mq Rq"),
    LEA(0, 0x8D, "Rd Aq0"),
    LEA_64(W, 0x8D, "Rq Aq0"),
    XADD(LOCK | M0F, 0xC1, "Ad4 Rd"),
    XADD_64(LOCK | W | M0F, 0xC1, "Aq8 Rq"),
    XCHG(0, 0x87, "Ad4 Rd"),
    XCHG_64(W, 0x87, "Aq8 Rq"),
    CMPXCHG(LOCK | M0F, 0xB1, "Ad4 Rd"),
    CMPXCHG_64(LOCK | W | M0F, 0xB1, "Aq8 Rq"),
    SET(CONDITIONAL | M0F | digit(0), 0x90, "Mb"),
    CMOV(CONDITIONAL | W | M0F, 0x40, "Rq Mq"),
    PUSH(digit(6), 0xFF, "Uq"),
    POP(digit(0), 0x8F, "Uq"),
    RET(0, 0xC3, "");

    private static final Form[] ALL = values();

    final int flags;
    final int opcode;

    /** By operand, its field, its class, and its size in memory or -1. */
    final char[] fields;

    final char[] classes;
    final int[] sizes;

    private final String evexName;

    Form(int flags, int opcode, String operands) {
        this(flags, opcode, operands, "");
    }

    Form(int flags, int opcode, String operands, String evexName) {
        this.flags = flags;
        this.opcode = opcode;
        this.evexName = evexName;
        String[] each = operands.isEmpty() ? new String[0] : operands.split(" ");
        fields = new char[each.length];
        classes = new char[each.length];
        sizes = new int[each.length];
        for (int i = 0; i < each.length; i++) {
            fields[i] = each[i].charAt(0);
            classes[i] = each[i].length() > 1 ? each[i].charAt(1) : ' ';
            sizes[i] = each[i].length() > 2 ? each[i].charAt(2) - '0' : -1;
        }
    }

    /** The form of a multiply-add whose destination is the first factor. */
    static Form fused(boolean doubles, boolean negateProduct, boolean negateAddend) {
        int kind = (doubles ? 4 : 0) + (negateProduct ? 2 : 0) + (negateAddend ? 1 : 0);
        return ALL[VFMADD132PS.ordinal() + 3 * kind];
    }

    /** From a 132 form, the 213 form for 1 and the 231 form for 2. */
    Form reordered(int order) {
        return ALL[ordinal() + order];
    }

    /** Cycles until the result is ready, between what recent AMD and Intel cores take. */
    int latency() {
        return switch (this) {
            case VSQRTPS, VSQRTPD -> 16;
            case VDIVPS, VDIVPD -> 12;
            case VPERMD, VPERMQ, VPERMT2D, VPMULLD, VROUNDPS, VROUNDPD -> 5;
            case VCVTDQ2PS, VCVTTPS2DQ, VCVTPS2PD, VCVTPD2PS, VCVTDQ2PD, VCVTTPD2DQ -> 4;
            case VADDPS, VSUBPS, VMULPS, VADDPD, VSUBPD, VMULPD, VPMULUDQ, VPMULDQ -> 3;
            case VCMPPS_K, VCMPPD_K, VPCMPD, VPCMPUD, VMOVD, VMOVD_OUT, VMOVMSKPS, IMUL -> 3;
            case VMINPS, VMAXPS, VCMPPS, VBROADCASTSS, VPBROADCASTD, VPERM2F128 -> 2;
            default -> 1;
        };
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** The position of the operand that may be in memory, or -1. */
    int memoryOperand() {
        for (int i = 0; i < fields.length; i++) {
            if (fields[i] == 'M' || fields[i] == 'A' || fields[i] == 'G') {
                return i;
            }
        }
        return -1;
    }

    /** How many bytes an operand has in memory, where whole vectors have this many. */
    int memoryBytes(int operand, int vectorBytes) {
        if (sizes[operand] >= 0) {
            return sizes[operand];
        }
        return switch (classes[operand]) {
            case 'v' -> vectorBytes;
            case 'h' -> vectorBytes / 2;
            case 'x' -> 16;
            case 'b' -> 1;
            case 'w', 'k' -> 2;
            case 'd' -> 4;
            default -> 8;
        };
    }

    String mnemonic(boolean evex) {
        return evex && !evexName.isEmpty()
                ? evexName
                : name().split("_", -1)[0].toLowerCase(Locale.ROOT);
    }
}
