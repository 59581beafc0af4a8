package inga.opt;

import inga.ir.Op;

import java.util.List;

/**
 * The algebraic rules, by the op that they replace; the first that applies is taken.
 *
 * <p>A rule is {@code pattern -> replacement}, then conditions after {@code if} and {@code and}
 * (see {@link Rule.Test}), then what it is {@code assuming} if it can change a result (see {@link
 * Rule.Assumption}). The letters {@code a} to {@code d} stand for any value, and {@code #a} for a
 * constant. {@code op.32} matches only a result of that width. Operands that commute match in both
 * orders. A rule cannot see whether the parts that it matches have other uses, so it should not
 * make things worse if they do.
 *
 * <p>Integer sums keep their constant outermost, where it becomes the displacement of an address.
 */
final class Rules {
    private Rules() {}

    static List<Rule> of(Op op) {
        return RuleParser.parse(floats(op));
    }

    private static String floats(Op op) {
        return switch (op) {
            case FADD ->
                    """
                    fadd(a, -0.0) -> a
                    fadd(a, 0.0) -> a assuming unsigned_zero
                    fadd(a, fneg(b)) -> fsub(a, b)
                    fadd(fadd(a, #b), #c) -> fadd(a, fadd(b, c)) if moderate b \
                    and moderate c assuming free_rounding
                    fadd(fsub(#b, a), #c) -> fsub(fadd(b, c), a) if moderate b \
                    and moderate c assuming free_rounding
                    """;
            case FSUB ->
                    """
                    fsub(a, #b) -> fadd(a, fneg(b))
                    fsub(a, fneg(b)) -> fadd(a, b)
                    fsub(-0.0, a) -> fneg(a)
                    fsub(0.0, a) -> fneg(a) assuming unsigned_zero
                    fsub(#c, fadd(a, #b)) -> fsub(fsub(c, b), a) if moderate b \
                    and moderate c assuming free_rounding
                    fsub(#c, fsub(#b, a)) -> fadd(a, fsub(c, b)) if moderate b \
                    and moderate c assuming free_rounding
                    """;
            case FMUL ->
                    """
                    fmul(a, 1.0) -> a
                    fmul(a, -1.0) -> fneg(a)
                    fmul(fneg(a), #b) -> fmul(a, fneg(b))
                    fmul(fneg(a), fneg(b)) -> fmul(a, b)
                    fmul(fneg(a), b) -> fneg(fmul(a, b))
                    fmul(fabs(a), fabs(a)) -> fmul(a, a)
                    fmul(fmul(a, #b), #c) -> fmul(a, fmul(b, c)) if moderate b and moderate c \
                    and normal fmul(b, c) assuming free_rounding
                    """;
            case FDIV ->
                    """
                    fdiv(a, #b) -> fmul(a, fdiv(1.0, b)) if power_of_two b and normal fdiv(1.0, b)
                    fdiv(fneg(a), #b) -> fdiv(a, fneg(b))
                    fdiv(#a, fneg(b)) -> fdiv(fneg(a), b)
                    fdiv(fneg(a), fneg(b)) -> fdiv(a, b)
                    """;
            case FMA ->
                    """
                    fma(a, 1.0, b) -> fadd(a, b)
                    fma(a, -1.0, b) -> fsub(b, a)
                    fma(a, b, -0.0) -> fmul(a, b)
                    fma(a, b, 0.0) -> fmul(a, b) assuming unsigned_zero
                    fma(fneg(a), #b, c) -> fma(a, fneg(b), c)
                    fma(fneg(a), fneg(b), c) -> fma(a, b, c)
                    """;
            case FNEG ->
                    """
                    fneg(fneg(a)) -> a
                    fneg(fmul(a, #b)) -> fmul(a, fneg(b))
                    """;
            case FABS ->
                    """
                    fabs(fneg(a)) -> fabs(a)
                    fabs(fabs(a)) -> fabs(a)
                    fabs(fmul(a, a)) -> fmul(a, a)
                    fabs(sqrt(a)) -> sqrt(a) assuming unsigned_zero
                    fabs(fmax(a, #b)) -> fmax(a, b) if holds fle(0.0, b) assuming unsigned_zero
                    fabs(fmin(fmax(a, #b), #c)) -> fmin(fmax(a, b), c) if holds fle(0.0, b) \
                    and holds fle(0.0, c) assuming unsigned_zero
                    """;
            case FMIN ->
                    """
                    fmin(a, a) -> a
                    fmin(#b, a) -> fmin(a, b) if holds fne(b, 0.0)
                    fmin(#b, a) -> fmin(a, b) assuming unsigned_zero
                    fmin(fmin(a, #b), #c) -> fmin(a, fmin(b, c))
                    """;
            case FMAX ->
                    """
                    fmax(a, a) -> a
                    fmax(#b, a) -> fmax(a, b) if holds fne(b, 0.0)
                    fmax(#b, a) -> fmax(a, b) assuming unsigned_zero
                    fmax(fmax(a, #b), #c) -> fmax(a, fmax(b, c))
                    fmax(fmin(fmax(a, #b), #c), b) -> fmin(fmax(a, b), c) if holds flt(b, c)
                    """;
            case FLOOR ->
                    """
                    floor(floor(a)) -> floor(a)
                    floor(s_to_f(a)) -> s_to_f(a)
                    """;
            case TRUNC ->
                    """
                    trunc(floor(a)) -> floor(a)
                    trunc(s_to_f(a)) -> s_to_f(a)
                    """;
            case FEQ ->
                    """
                    feq(fneg(a), #b) -> feq(a, fneg(b))
                    feq(fabs(a), 0.0) -> feq(a, 0.0)
                    """;
            case FNE ->
                    """
                    fne(fneg(a), #b) -> fne(a, fneg(b))
                    fne(fabs(a), 0.0) -> fne(a, 0.0)
                    """;
            case FLT ->
                    """
                    flt(a, a) -> false
                    flt(fneg(a), fneg(b)) -> flt(b, a)
                    flt(fneg(a), #b) -> flt(fneg(b), a)
                    flt(#a, fneg(b)) -> flt(b, fneg(a))
                    """;
            case FLE ->
                    """
                    fle(fneg(a), fneg(b)) -> fle(b, a)
                    fle(fneg(a), #b) -> fle(fneg(b), a)
                    fle(#a, fneg(b)) -> fle(b, fneg(a))
                    """;
            case COS -> "cos(fneg(a)) -> cos(a) assuming free_rounding\n";
            case POW ->
                    """
                    pow(fabs(a), b) -> pow(a, b)
                    pow(a, 1.0) -> fabs(a) assuming free_rounding
                    pow(a, 2.0) -> fmul(a, a) assuming free_rounding
                    pow(a, 3.0) -> fmul(fmul(a, a), fabs(a)) assuming free_rounding
                    pow(a, 4.0) -> pow(fmul(a, a), 2.0) assuming free_rounding
                    pow(a, 5.0) -> fmul(pow(a, 4.0), fabs(a)) assuming free_rounding
                    pow(a, 6.0) -> pow(fmul(a, a), 3.0) assuming free_rounding
                    pow(a, #b) -> pow(fmul(a, a), fmul(b, 0.5)) if power_of_two b \
                    and holds fle(8.0, b) and holds fle(b, 256.0) assuming free_rounding
                    pow(a, 0.5) -> sqrt(fabs(a)) assuming free_rounding
                    pow(a, 1.5) -> fmul(sqrt(fabs(a)), fabs(a)) assuming free_rounding
                    pow(a, -1.0) -> fdiv(1.0, fabs(a)) assuming free_rounding
                    pow(2.0, a) -> exp2(a) assuming free_rounding
                    """;
            default -> integers(op);
        };
    }

    private static String integers(Op op) {
        return switch (op) {
            case IADD ->
                    """
                    iadd(a, 0) -> a
                    iadd(iadd(a, #b), #c) -> iadd(a, iadd(b, c))
                    iadd(iadd(a, #b), c) -> iadd(iadd(a, c), b)
                    iadd(isub(#b, a), #c) -> isub(iadd(b, c), a)
                    iadd(isub(0, a), b) -> isub(b, a)
                    iadd(isub(a, b), b) -> a
                    """;
            case ISUB ->
                    """
                    isub(a, #b) -> iadd(a, isub(0, b))
                    isub(a, a) -> 0
                    isub(iadd(a, b), b) -> a
                    isub(a, isub(a, b)) -> b
                    isub(a, isub(0, b)) -> iadd(a, b)
                    isub(iadd(a, #b), c) -> iadd(isub(a, c), b)
                    isub(#a, iadd(b, #c)) -> isub(isub(a, c), b)
                    isub(a, iadd(b, #c)) -> isub(isub(a, b), c)
                    """;
            case INEG -> "ineg(a) -> isub(0, a)\n";
            case IMUL ->
                    """
                    imul(a, 0) -> 0
                    imul(a, -1) -> isub(0, a)
                    imul(a, #b) -> shl(a, find_lsb(b)) if one_bit b
                    imul(imul(a, #b), #c) -> imul(a, imul(b, c))
                    imul(shl(a, #b), #c) -> imul(a, shl(c, b))
                    imul(iadd(a, #b), #c) -> iadd(imul(a, c), imul(b, c))
                    """;
            case UMUL_HIGH -> "umul_high(a, 0) -> 0\n";
            case IABS -> "iabs(a) -> a if holds sle(0, a)\n";
            case SMIN ->
                    """
                    smin(a, a) -> a
                    smin(a, b) -> a if holds sle(a, b)
                    smin(smin(a, #b), #c) -> smin(a, smin(b, c))
                    """;
            case SMAX ->
                    """
                    smax(a, a) -> a
                    smax(a, b) -> a if holds sle(b, a)
                    smax(smax(a, #b), #c) -> smax(a, smax(b, c))
                    """;
            case UMIN ->
                    """
                    umin(a, a) -> a
                    umin(a, b) -> a if holds ule(a, b)
                    """;
            case UMAX ->
                    """
                    umax(a, a) -> a
                    umax(a, b) -> a if holds ule(b, a)
                    """;
            case SHL ->
                    """
                    shl(a, 0) -> a
                    shl(0, a) -> 0
                    shl(shl(a, #b), #c) -> shl(a, iadd(b, c)) if count b and count c \
                    and count iadd(b, c)
                    shl(imul(a, #b), #c) -> imul(a, shl(b, c))
                    shl(iadd(a, #b), #c) -> iadd(shl(a, c), shl(b, c))
                    shl(ushr(a, #b), b) -> and(a, shl(-1, b))
                    shl.32(a, and(b, 31)) -> shl(a, b)
                    """;
            case USHR ->
                    """
                    ushr(a, 0) -> a
                    ushr(0, a) -> 0
                    ushr(ushr(a, #b), #c) -> ushr(a, iadd(b, c)) if count b and count c \
                    and count iadd(b, c)
                    ushr(shl(a, #b), b) -> and(a, ushr(-1, b))
                    ushr(a, #b) -> 0 if count b and holds ult(a, shl(1, b))
                    ushr.32(a, and(b, 31)) -> ushr(a, b)
                    """;
            case SSHR ->
                    """
                    sshr(a, 0) -> a
                    sshr(sshr(a, #b), #c) -> sshr(a, iadd(b, c)) if count b and count c \
                    and count iadd(b, c)
                    sshr(a, b) -> ushr(a, b) if holds sle(0, a)
                    sshr.32(a, and(b, 31)) -> sshr(a, b)
                    """;
            case SDIV ->
                    """
                    sdiv(a, 1) -> a
                    sdiv(a, #b) -> udiv(a, b) if holds slt(0, b) and holds sle(0, a)
                    """;
            case UDIV ->
                    """
                    udiv(a, #b) -> ushr(a, find_lsb(b)) if one_bit b
                    udiv(a, b) -> 0 if holds ult(a, b)
                    """;
            case SREM ->
                    """
                    srem(a, #b) -> urem(a, b) if holds slt(0, b) and holds sle(0, a)
                    """;
            case SMOD ->
                    """
                    smod(a, #b) -> urem(a, b) if holds slt(0, b) and one_bit b
                    smod(a, #b) -> urem(a, b) if holds slt(0, b) and holds sle(0, a)
                    """;
            case UREM ->
                    """
                    urem(a, #b) -> and(a, iadd(b, -1)) if one_bit b
                    urem(a, b) -> a if holds ult(a, b)
                    """;
            default -> logic(op);
        };
    }

    private static String logic(Op op) {
        return switch (op) {
            case AND ->
                    """
                    and(a, 0) -> 0
                    and(a, -1) -> a
                    and(a, a) -> a
                    and(a, not(a)) -> 0
                    and(and(a, #b), #c) -> and(a, and(b, c))
                    and(and(a, b), b) -> and(a, b)
                    and(or(a, b), b) -> b
                    and(not(a), not(b)) -> not(or(a, b))
                    and(a, #b) -> a if keeps_all and(a, b)
                    and(a, #b) -> 0 if clears_all and(a, b)
                    and(sle(0, a), slt(a, b)) -> ult(a, b) if holds sle(0, b)
                    and(ult(a, #b), ult(a, #c)) -> ult(a, umin(b, c))
                    """;
            case OR ->
                    """
                    or(a, 0) -> a
                    or(a, -1) -> -1
                    or(a, a) -> a
                    or(a, not(a)) -> -1
                    or(or(a, #b), #c) -> or(a, or(b, c))
                    or(or(a, b), b) -> or(a, b)
                    or(and(a, b), b) -> b
                    or(not(a), not(b)) -> not(and(a, b))
                    or(slt(a, 0), sle(b, a)) -> ule(b, a) if holds sle(0, b)
                    """;
            case XOR ->
                    """
                    xor(a, 0) -> a
                    xor(a, -1) -> not(a)
                    xor(a, a) -> 0
                    xor(xor(a, #b), #c) -> xor(a, xor(b, c))
                    xor(xor(a, b), b) -> a
                    """;
            case NOT ->
                    """
                    not(not(a)) -> a
                    not(feq(a, b)) -> fne(a, b)
                    not(fne(a, b)) -> feq(a, b)
                    not(ieq(a, b)) -> ine(a, b)
                    not(ine(a, b)) -> ieq(a, b)
                    not(slt(a, b)) -> sle(b, a)
                    not(sle(a, b)) -> slt(b, a)
                    not(ult(a, b)) -> ule(b, a)
                    not(ule(a, b)) -> ult(b, a)
                    """;
            case IEQ ->
                    """
                    ieq(a, a) -> true
                    ieq(iadd(a, #b), #c) -> ieq(a, isub(c, b))
                    ieq(isub(a, b), 0) -> ieq(a, b)
                    ieq(srem(a, #b), 0) -> ieq(urem(a, b), 0) if one_bit b
                    """;
            case INE ->
                    """
                    ine(a, a) -> false
                    ine(iadd(a, #b), #c) -> ine(a, isub(c, b))
                    ine(isub(a, b), 0) -> ine(a, b)
                    ine(srem(a, #b), 0) -> ine(urem(a, b), 0) if one_bit b
                    """;
            case SLT -> "slt(a, a) -> false\n";
            case SLE -> "sle(a, a) -> true\n";
            case ULT -> "ult(a, a) -> false\n";
            case ULE -> "ule(a, a) -> true\n";
            case SELECT ->
                    """
                    select(a, b, b) -> b
                    select(not(a), b, c) -> select(a, c, b)
                    select(a, true, b) -> or(a, b)
                    select(a, false, b) -> and(not(a), b)
                    select(a, b, false) -> and(a, b)
                    select(a, b, true) -> or(not(a), b)
                    select(a, a, b) -> or(a, b)
                    select(a, b, a) -> and(a, b)
                    select(a, select(a, b, c), d) -> select(a, b, d)
                    select(a, b, select(a, c, d)) -> select(a, b, d)
                    select(a, select(b, c, d), d) -> select(and(a, b), c, d)
                    select(a, c, select(b, c, d)) -> select(or(a, b), c, d)
                    select(slt(a, b), a, b) -> smin(a, b)
                    select(slt(a, b), b, a) -> smax(a, b)
                    select(ult(a, b), a, b) -> umin(a, b)
                    select(ult(a, b), b, a) -> umax(a, b)
                    """;
            default -> conversions(op);
        };
    }

    private static String conversions(Op op) {
        return switch (op) {
            case U_TO_F -> "u_to_f(a) -> s_to_f(a) if holds sle(0, a)\n";
            case F_TO_S ->
                    """
                    f_to_s(trunc(a)) -> f_to_s(a)
                    f_to_s(s_to_f.32(a)) -> a if holds sle(-16777216, a) and holds sle(a, 16777216)
                    """;
            case F_TO_F ->
                    """
                    f_to_f(f_to_f.64(a)) -> a
                    f_to_f.16(f_to_f.32(a)) -> a
                    """;
            case BITCAST -> "bitcast(bitcast(a)) -> bitcast(a)\n";
            case LOW_WORD -> "low_word(pack_64(a, b)) -> a\n";
            case HIGH_WORD -> "high_word(pack_64(a, b)) -> b\n";
            case PACK_64 -> "pack_64(low_word(a), high_word(a)) -> bitcast(a)\n";
            default -> "";
        };
    }
}
