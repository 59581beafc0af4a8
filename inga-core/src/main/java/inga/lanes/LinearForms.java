package inga.lanes;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Signature;
import inga.ir.Value;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

/** Carries the scalar form of a {@link Spread} through the ops that keep it, or usually do. */
final class LinearForms {
    /** Bounds the work of building a guessed value's vectors late. */
    private static final int MAX_DEPTH = 12;

    /** Lanes further apart than this are not worth a guess. */
    private static final int MAX_SPAN = 1 << 16;

    private final Spreads spreads;

    LinearForms(Spreads spreads) {
        this.spreads = spreads;
    }

    /** The result with a scalar form or with its vectors put off; null if neither applies. */
    @Nullable Spread apply(Op op, ScalarType type, Spread[] args) {
        if (type != ScalarType.I32 && type != ScalarType.BOOL) {
            return null;
        }
        boolean sloped = false;
        boolean scalar = true;
        boolean known = true;
        for (Spread arg : args) {
            if (arg.depth >= MAX_DEPTH) {
                return null;
            }
            sloped |= isSloped(arg);
            scalar &= arg.hasScalarForm();
            known &= arg.isExact() && arg.base(0) instanceof Constant;
        }
        if (known && sloped) {
            return null; // the builder folds constant vectors
        }
        if (type == ScalarType.BOOL) {
            return mask(op, args, scalar && !sloped);
        }
        Spread result = scalar || sloped || hasScalarFormThatVaries(args) ? affine(op, args) : null;
        if (result == null && scalar && !sloped) {
            result = spreads.ofScalars(scalarOps(op, type, args));
        }
        if (result == null && sloped) {
            result = guess(op, args);
        }
        return result == null ? null : assuming(result, Constant.TRUE, op, args);
    }

    private @Nullable Spread mask(Op op, Spread[] args, boolean flatScalars) {
        boolean exact = true;
        boolean deferred = false;
        for (Spread arg : args) {
            exact &= arg.isExact();
            deferred |= arg.op != null || isSloped(arg);
        }
        if (flatScalars && exact) {
            return spreads.ofScalars(scalarOps(op, ScalarType.BOOL, args));
        }
        boolean decidable = op == Op.AND || op == Op.NOT || op.signature() == Signature.INT_COMPARE;
        return deferred && decidable
                ? new Spread(ScalarType.BOOL, false, spreads.parts).withRecipe(op, args)
                : null;
    }

    private static boolean hasScalarFormThatVaries(Spread[] args) {
        for (Spread arg : args) {
            if (arg.hasScalarForm() && !arg.isConstant()) {
                return true;
            }
        }
        return false;
    }

    private boolean isSloped(Spread spread) {
        return spread.hasScalarForm() && !spread.flat && !spreads.isFlat(spread.offsets());
    }

    /** Whether each part can be had as one scalar, if need be out of its vector. */
    private boolean isLevel(Spread spread) {
        return spread.flat || spread.hasScalarForm() && !isSloped(spread);
    }

    private Value[] scalarOps(Op op, ScalarType type, Spread[] args) {
        Value[] results = new Value[spreads.parts];
        for (int part = 0; part < results.length; part++) {
            if (Spreads.repeats(args, part)) {
                results[part] = results[part - 1];
            } else {
                Value[] operands = new Value[args.length];
                for (int i = 0; i < args.length; i++) {
                    operands[i] = spreads.scalar(args[i], part);
                }
                results[part] = spreads.b.emit(op, type, 0, null, operands);
            }
        }
        return results;
    }

    private @Nullable Spread affine(Op op, Spread[] args) {
        boolean sum = op == Op.IADD || op == Op.ISUB;
        if (!(sum || (op == Op.IMUL || op == Op.SHL) && args[1].isConstant())) {
            return null;
        }
        Spread left = spreads.withScalarForm(args[0]);
        Spread right = spreads.withScalarForm(args[1]);
        if (!left.hasScalarForm() || !right.hasScalarForm()) {
            return null;
        }
        Value[] bases = new Value[spreads.parts];
        for (int part = 0; part < bases.length; part++) {
            Value operand = sum ? right.base(part) : spreads.scalar(right, part);
            bases[part] = spreads.b.op(op, left.base(part), operand);
        }
        int factor = sum ? 0 : (int) ((Constant) spreads.scalar(right, 0)).bits();
        int[] offsets = left.offsets().clone();
        for (int lane = 0; lane < offsets.length; lane++) {
            switch (op) {
                case IADD -> offsets[lane] += right.offsets()[lane];
                case ISUB -> offsets[lane] -= right.offsets()[lane];
                case IMUL -> offsets[lane] *= factor;
                default -> offsets[lane] <<= factor;
            }
        }
        return spreads.linear(bases, offsets);
    }

    /** Guesses that a bound cuts no lane, and that no lane carries into the high bits. */
    private @Nullable Spread guess(Op op, Spread[] args) {
        if (args.length != 2 || !isLevel(args[isSloped(args[0]) ? 1 : 0])) {
            return null;
        }
        Spread value = args[isSloped(args[0]) ? 0 : 1];
        Spread other = args[isSloped(args[0]) ? 1 : 0];
        Value uncut =
                switch (op) {
                    case SMIN -> holds(Op.SLE, value, other);
                    case UMIN -> holds(Op.ULE, value, other);
                    case SMAX -> holds(Op.SLE, other, value);
                    case UMAX -> holds(Op.ULE, other, value);
                    default -> null;
                };
        if (uncut != null) {
            return assuming(spreads.linear(value.bases(), value.offsets()), uncut, op, args);
        }
        return other == args[1] && other.isConstant() ? guessSplit(op, args) : null;
    }

    /** The high or the low bits of a value, as when an index is split into row and column. */
    private @Nullable Spread guessSplit(Op op, Spread[] args) {
        Builder b = spreads.b;
        Spread value = args[0];
        Constant operand = (Constant) spreads.scalar(args[1], 0);
        long block = op == Op.AND ? operand.bits() + 1 : 1L << (operand.bits() & 31);
        if (op != Op.AND && op != Op.USHR && op != Op.SSHR || Long.bitCount(block) != 1) {
            return null;
        }
        Value[] bases = new Value[spreads.parts];
        int[] offsets = new int[spreads.lanes];
        Value fits = Constant.TRUE;
        for (int part = 0; part < bases.length; part++) {
            Extent extent = extent(value, part, part + 1);
            if (extent.span() >= Math.min(block, MAX_SPAN)) {
                return null;
            }
            Value lowest = spreads.plus(value.base(part), extent.lowest());
            Value within = b.op(Op.AND, lowest, Constant.i32((int) block - 1));
            Value room = Constant.i32((int) (block - 1 - extent.span()));
            fits = b.op(Op.AND, fits, b.op(Op.ULE, within, room));
            bases[part] = b.op(op, lowest, operand);
            for (int i = 0; op == Op.AND && i < spreads.width; i++) {
                int lane = part * spreads.width + i;
                offsets[lane] = value.offsets()[lane] - extent.lowest();
            }
        }
        return assuming(spreads.linear(bases, offsets), fits, op, args);
    }

    /** Turns a scalar form into a guess, if it rests on a condition or on other guesses. */
    private Spread assuming(Spread form, Value condition, Op op, Spread[] args) {
        if (form.op != null) {
            return form;
        }
        Value valid = condition;
        for (Spread arg : args) {
            valid = arg.op == null ? valid : spreads.b.op(Op.AND, valid, arg.valid);
        }
        if (valid.equals(Constant.TRUE)) {
            return form;
        }
        Spread guess = new Spread(ScalarType.I32, false, spreads.parts).withRecipe(op, args);
        guess.valid = valid;
        return guess.withScalarForm(form.bases(), form.offsets());
    }

    /** A scalar condition under which all lanes of a mask are true, or null if none is known. */
    @Nullable Value allHold(Spread mask) {
        if (mask.op == null) {
            return null;
        }
        Spread[] args = mask.operands;
        if (mask.op == Op.AND) {
            return spreads.b.op(Op.AND, spreads.all(args[0]), spreads.all(args[1]));
        }
        if (mask.op != Op.NOT) {
            return allCompare(mask.op, args[0], args[1]);
        }
        Spread test = args[0];
        Op opposite =
                switch (test.op) {
                    case SLT -> Op.SLE;
                    case SLE -> Op.SLT;
                    case ULT -> Op.ULE;
                    case ULE -> Op.ULT;
                    case null, default -> null;
                };
        return opposite == null ? null : allCompare(opposite, test.operands[1], test.operands[0]);
    }

    private @Nullable Value allCompare(Op op, Spread left, Spread right) {
        Value holds = op == Op.IEQ || op == Op.INE ? null : holds(op, left, right);
        Builder b = spreads.b;
        return holds == null ? null : b.op(Op.AND, b.op(Op.AND, left.valid, right.valid), holds);
    }

    /** Compares the scalar forms in all lanes, one side being level; null if it cannot. */
    private @Nullable Value holds(Op op, Spread left, Spread right) {
        boolean below = left.hasScalarForm() && isLevel(right);
        if (!below && !(right.hasScalarForm() && isLevel(left))) {
            return null;
        }
        Spread value = below ? left : right;
        Spread bound = below ? right : left;
        Value all = Constant.TRUE;
        for (int from = 0, to; from < spreads.parts; from = to) {
            to = from + 1;
            while (to < spreads.parts
                    && value.base(to).equals(value.base(from))
                    && bound.sameAsPrevious(to)) {
                to++;
            }
            Extent extent = extent(value, from, to);
            if (extent.span() > MAX_SPAN) {
                return null;
            }
            Value lowest = spreads.plus(value.base(from), extent.lowest());
            Value limit = spreads.scalar(bound, from);
            int span = (int) extent.span();
            Value run =
                    below ? allBelow(op, lowest, span, limit) : allAbove(op, lowest, span, limit);
            all = spreads.b.op(Op.AND, all, run);
        }
        return all;
    }

    /** Lowers the limit by the span, without wrapping, so that one comparison decides. */
    private Value allBelow(Op op, Value lowest, int span, Value limit) {
        Builder b = spreads.b;
        if (span == 0) {
            return b.op(op, lowest, limit);
        }
        boolean signed = op == Op.SLT || op == Op.SLE;
        int slack = op == Op.SLT || op == Op.ULT ? span : span - 1;
        Constant floor = Constant.i32((signed ? Integer.MIN_VALUE : 0) + slack);
        Value lowered = spreads.plus(b.op(signed ? Op.SMAX : Op.UMAX, limit, floor), -slack);
        return b.op(signed ? Op.SLT : Op.ULT, lowest, lowered);
    }

    private Value allAbove(Op op, Value lowest, int span, Value limit) {
        Builder b = spreads.b;
        boolean signed = op == Op.SLT || op == Op.SLE;
        Constant ceiling = Constant.i32((signed ? Integer.MAX_VALUE : -1) - span);
        Value noWrap = b.op(signed ? Op.SLE : Op.ULE, lowest, ceiling);
        return b.op(Op.AND, b.op(op, limit, lowest), noWrap);
    }

    /** The least of some lanes' offsets, and how far the greatest lies above it. */
    record Extent(int lowest, long span) {
        static Extent of(int[] offsets, int from, int to) {
            int lowest = offsets[from];
            int highest = lowest;
            for (int lane = from + 1; lane < to; lane++) {
                lowest = Math.min(lowest, offsets[lane]);
                highest = Math.max(highest, offsets[lane]);
            }
            return new Extent(lowest, (long) highest - lowest);
        }
    }

    private Extent extent(Spread value, int fromPart, int toPart) {
        return Extent.of(value.offsets(), fromPart * spreads.width, toPart * spreads.width);
    }
}
