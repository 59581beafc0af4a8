package inga.interp;

import inga.ir.Op;
import inga.ir.Semantics;
import inga.types.ScalarType;

/**
 * Evaluates an op in all running lanes. Each family of common ops has a loop of its own, into which
 * the JVM inlines the one small part of {@link Semantics} that it needs.
 */
final class Arithmetic {
    private final long[] file;
    private final Lanes lanes;

    Arithmetic(long[] file, Lanes lanes) {
        this.file = file;
        this.lanes = lanes;
    }

    void compute(Step step) {
        Op op = step.op;
        int to = step.targets[0];
        int a = step.sources[0];
        int b = step.sources[1];
        int c = step.sources[2];
        if (step.from.isFloat() && step.from != ScalarType.F32) {
            any(step, to, a, b, c);
            return;
        }
        switch (op) {
            case IADD, ISUB, IMUL, SHL, USHR, SSHR, AND, OR, XOR, NOT ->
                    bits(op, step.type, to, a, b);
            case SELECT -> select(to, a, b, c);
            case FADD, FSUB, FMUL, FDIV, SQRT, FLOOR, ROUND_EVEN -> real(op, to, a, b);
            case FMA -> fma(to, a, b, c);
            case FMIN, FMAX, FEQ, FNE, FLT, FLE -> compare(op, to, a, b);
            default -> any(step, to, a, b, c);
        }
    }

    private void any(Step step, int to, int a, int b, int c) {
        for (int i = 0; i < lanes.count; i++) {
            int lane = lanes.active[i];
            file[to + lane] =
                    Semantics.eval(
                            step.op,
                            step.type,
                            step.from,
                            file[a + lane],
                            file[b + lane],
                            file[c + lane]);
        }
    }

    private void bits(Op op, ScalarType type, int to, int a, int b) {
        int width = type.bits();
        long mask = type.mask();
        for (int i = 0; i < lanes.count; i++) {
            int lane = lanes.active[i];
            file[to + lane] = Semantics.evalBits(op, width, file[a + lane], file[b + lane]) & mask;
        }
    }

    private void select(int to, int a, int b, int c) {
        for (int i = 0; i < lanes.count; i++) {
            int lane = lanes.active[i];
            file[to + lane] = file[(file[a + lane] != 0 ? b : c) + lane];
        }
    }

    private void real(Op op, int to, int a, int b) {
        for (int i = 0; i < lanes.count; i++) {
            int lane = lanes.active[i];
            set(to + lane, (float) Semantics.evalReal(op, get(a + lane), get(b + lane)));
        }
    }

    private void fma(int to, int a, int b, int c) {
        for (int i = 0; i < lanes.count; i++) {
            int lane = lanes.active[i];
            set(
                    to + lane,
                    (float)
                            Semantics.fma(
                                    ScalarType.F32, get(a + lane), get(b + lane), get(c + lane)));
        }
    }

    private void compare(Op op, int to, int a, int b) {
        boolean picks = op == Op.FMIN || op == Op.FMAX;
        for (int i = 0; i < lanes.count; i++) {
            int lane = lanes.active[i];
            boolean holds = Semantics.compare(op, get(a + lane), get(b + lane));
            file[to + lane] = picks ? file[(holds ? a : b) + lane] : holds ? 1 : 0;
        }
    }

    private float get(int at) {
        return Float.intBitsToFloat((int) file[at]);
    }

    private void set(int at, float value) {
        file[at] = Integer.toUnsignedLong(Float.floatToRawIntBits(value));
    }
}
