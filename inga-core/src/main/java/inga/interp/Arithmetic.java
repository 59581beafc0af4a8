package inga.interp;

import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

import inga.ir.Fma;
import inga.ir.Op;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

/**
 * The common ops on words and booleans, as loops that the JVM unrolls or vectorizes. Each is a
 * method of its own, so that it is compiled early and alone. Every other op goes lane by lane
 * through {@link inga.ir.Semantics}, which these must agree with.
 */
enum Arithmetic {
    IADD {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] + b[i];
        }
    },
    ISUB {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] - b[i];
        }
    },
    IMUL {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] * b[i];
        }
    },
    SHL {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] << b[i];
        }
    },
    USHR {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] >>> b[i];
        }
    },
    SSHR {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] >> b[i];
        }
    },
    AND {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] & b[i];
        }
    },
    OR {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] | b[i];
        }
    },
    XOR {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] ^ b[i];
        }
    },
    NOT {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = ~a[i];
        }
    },
    NOT_BOOL {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] ^ 1;
        }
    },
    SMIN {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = Math.min(a[i], b[i]);
        }
    },
    SMAX {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = Math.max(a[i], b[i]);
        }
    },
    IEQ {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = ((a[i] ^ b[i]) - 1 & ~(a[i] ^ b[i])) >>> 31;
        }
    },
    INE {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = (a[i] - b[i] | b[i] - a[i]) >>> 31;
        }
    },
    SLT {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = less(a[i], b[i]);
        }
    },
    SLE {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = less(b[i], a[i]) ^ 1;
        }
    },
    ULT {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = less(a[i] ^ Integer.MIN_VALUE, b[i] ^ Integer.MIN_VALUE);
        }
    },
    UMUL_HIGH {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = (int) (Integer.toUnsignedLong(a[i]) * Integer.toUnsignedLong(b[i]) >>> 32);
        }
    },
    SELECT {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = c[i] ^ (b[i] ^ c[i]) & -a[i];
        }
    },
    BITCAST {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i];
        }
    },
    FNEG {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] ^ Integer.MIN_VALUE;
        }
    },
    FABS {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = a[i] & Integer.MAX_VALUE;
        }
    },
    FADD {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = floatToRawIntBits(intBitsToFloat(a[i]) + intBitsToFloat(b[i]));
        }
    },
    FSUB {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = floatToRawIntBits(intBitsToFloat(a[i]) - intBitsToFloat(b[i]));
        }
    },
    FMUL {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = floatToRawIntBits(intBitsToFloat(a[i]) * intBitsToFloat(b[i]));
        }
    },
    FDIV {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = floatToRawIntBits(intBitsToFloat(a[i]) / intBitsToFloat(b[i]));
        }
    },
    FMA {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] =
                        floatToRawIntBits(
                                Math.fma(
                                        intBitsToFloat(a[i]),
                                        intBitsToFloat(b[i]),
                                        intBitsToFloat(c[i])));
        }
    },
    EMULATED_FMA {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] =
                        floatToRawIntBits(
                                Fma.emulate(
                                        intBitsToFloat(a[i]),
                                        intBitsToFloat(b[i]),
                                        intBitsToFloat(c[i])));
        }
    },
    SQRT {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = floatToRawIntBits((float) Math.sqrt(intBitsToFloat(a[i])));
        }
    },
    FLOOR {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = floatToRawIntBits((float) Math.floor(intBitsToFloat(a[i])));
        }
    },
    ROUND_EVEN {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = floatToRawIntBits((float) Math.rint(intBitsToFloat(a[i])));
        }
    },
    FMIN {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] =
                        intBitsToFloat(a[i]) < intBitsToFloat(b[i])
                                        || Float.isNaN(intBitsToFloat(b[i]))
                                ? a[i]
                                : b[i];
        }
    },
    FMAX {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] =
                        intBitsToFloat(a[i]) > intBitsToFloat(b[i])
                                        || Float.isNaN(intBitsToFloat(b[i]))
                                ? a[i]
                                : b[i];
        }
    },
    FLT {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = intBitsToFloat(a[i]) < intBitsToFloat(b[i]) ? 1 : 0;
        }
    },
    FLE {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = intBitsToFloat(a[i]) <= intBitsToFloat(b[i]) ? 1 : 0;
        }
    },
    FEQ {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = intBitsToFloat(a[i]) == intBitsToFloat(b[i]) ? 1 : 0;
        }
    },
    FNE {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] = intBitsToFloat(a[i]) != intBitsToFloat(b[i]) ? 1 : 0;
        }
    },
    S_TO_F {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++) to[i] = floatToRawIntBits((float) a[i]);
        }
    },
    F_TO_S {
        @Override
        void run(int[] to, int[] a, int[] b, int[] c, int n) {
            for (int i = 0; i < n; i++)
                to[i] =
                        Math.abs(intBitsToFloat(a[i])) < 0x1p31f
                                ? (int) intBitsToFloat(a[i])
                                : Integer.MIN_VALUE;
        }
    };

    /** Computes the lanes below {@code n}. */
    abstract void run(int[] to, int[] a, int[] b, int[] c, int n);

    /** The loop for an op with a result and a first operand of these types, if there is one. */
    static @Nullable Arithmetic of(Op op, ScalarType result, ScalarType from) {
        if (!isWord(result) || !isWord(from)) {
            return null;
        }
        return switch (op) {
            case IADD -> IADD;
            case ISUB -> ISUB;
            case IMUL -> IMUL;
            case SHL -> SHL;
            case USHR -> USHR;
            case SSHR -> SSHR;
            case AND -> AND;
            case OR -> OR;
            case XOR -> XOR;
            case SMIN -> SMIN;
            case SMAX -> SMAX;
            case IEQ -> IEQ;
            case INE -> INE;
            case SLT -> SLT;
            case SLE -> SLE;
            case ULT -> ULT;
            case UMUL_HIGH -> UMUL_HIGH;
            case SELECT -> SELECT;
            case BITCAST -> BITCAST;
            case FNEG -> FNEG;
            case FABS -> FABS;
            case FADD -> FADD;
            case FSUB -> FSUB;
            case FMUL -> FMUL;
            case FDIV -> FDIV;
            case SQRT -> SQRT;
            case FLOOR -> FLOOR;
            case ROUND_EVEN -> ROUND_EVEN;
            case FMIN -> FMIN;
            case FMAX -> FMAX;
            case FLT -> FLT;
            case FLE -> FLE;
            case FEQ -> FEQ;
            case FNE -> FNE;
            case S_TO_F -> S_TO_F;
            case F_TO_S -> F_TO_S;
            case NOT -> result == ScalarType.BOOL ? NOT_BOOL : NOT;
            case FMA -> Fma.inHardware() ? FMA : EMULATED_FMA;
            default -> null;
        };
    }

    private static boolean isWord(ScalarType type) {
        return type == ScalarType.BOOL || type.bits() == 32;
    }

    /** One if the first is less, as signed numbers. */
    private static int less(int x, int y) {
        int difference = x - y;
        return (difference ^ (x ^ y) & (difference ^ x)) >>> 31;
    }
}
