package inga.lanes;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Makes {@link Spread}s, converts between their forms, and applies component-wise ops to them. */
final class Spreads {
    static final Constant ZERO = Constant.i32(0);

    final Builder b;
    final int lanes;
    final int width;
    final int parts;
    final Spread allLanes;
    private final int[] noOffsets;
    private final LinearForms linear = new LinearForms(this);

    Spreads(Builder builder, LaneShape shape) {
        b = builder;
        lanes = shape.lanes();
        width = shape.width();
        parts = shape.parts();
        noOffsets = new int[lanes];
        allLanes = constant(Constant.TRUE);
    }

    VectorType vectorType(ScalarType type) {
        return VectorType.of(type, width);
    }

    Spread constant(Constant constant) {
        ScalarType type = constant.type().scalar();
        if (type == ScalarType.I32) {
            int[] offsets = new int[lanes];
            Arrays.fill(offsets, (int) constant.bits());
            return linear(each(ZERO), offsets);
        }
        return uniform(
                type == ScalarType.BOOL
                        ? constant
                        : Constant.of(vectorType(type), constant.bits()));
    }

    private int[] laneNumbers() {
        int[] numbers = new int[lanes];
        for (int lane = 0; lane < lanes; lane++) {
            numbers[lane] = lane;
        }
        return numbers;
    }

    /** The same integer with the guess that each part counts up by one, tested on its vectors. */
    Spread guessContiguous(Spread value) {
        if (value.terms.length > 0 && !value.terms[0].hasScalarForm()) {
            // The rows under a filter then share one test.
            Spread sum =
                    apply(Op.IADD, value.type, guessContiguous(value.terms[0]), value.terms[1]);
            if (sum.hasScalarForm()) {
                return sum;
            }
        }
        Value[] bases = new Value[parts];
        int[] offsets = laneNumbers();
        for (int lane = 0; lane < lanes; lane++) {
            offsets[lane] %= width;
        }
        Value[] vectors = new Value[parts];
        Value steps = vectorOf(ScalarType.I32, offsets, 0);
        Value holds = Constant.of(vectorType(ScalarType.BOOL), 1);
        for (int part = 0; part < parts; part++) {
            vectors[part] = vector(value, part);
            bases[part] = b.op(Op.FIRST_LANE, ScalarType.I32, vectors[part]);
            Value first =
                    b.op(Op.PERMUTE, steps.type(), vectors[part], Constant.zero(steps.type()));
            holds = b.op(Op.AND, holds, b.op(Op.IEQ, b.op(Op.ISUB, vectors[part], steps), first));
        }
        Spread guess = new Spread(ScalarType.I32, false, parts).withScalarForm(bases, offsets);
        guess.valid = b.op(Op.ALL, ScalarType.BOOL, holds);
        return guess.withRecipe(Op.BITCAST, new Spread[] {ofVectors(vectors, false)});
    }

    Spread laneIndex() {
        return linear(each(ZERO), laneNumbers());
    }

    /** From a scalar, or from a vector whose lanes are all equal. */
    Spread uniform(Value value) {
        return value.type() instanceof ScalarType
                ? ofScalars(each(value))
                : ofVectors(each(value), true);
    }

    Spread ofScalars(Value[] scalars) {
        if (scalars[0].type() == ScalarType.I32) {
            return linear(scalars, noOffsets);
        }
        return new Spread(ScalarType.BOOL, true, parts).withScalarForm(scalars, noOffsets);
    }

    Spread linear(Value[] bases, int[] offsets) {
        return new Spread(ScalarType.I32, isFlat(offsets), parts).withScalarForm(bases, offsets);
    }

    Spread ofVectors(Value[] vectors, boolean flat) {
        ScalarType type = vectors[0].type().scalar();
        boolean constant = type == ScalarType.I32 || type == ScalarType.BOOL;
        for (Value vector : vectors) {
            constant &= vector instanceof Constant c && (type == ScalarType.I32 || c.isSplat());
        }
        Spread spread = constant ? scalarFormOf(vectors) : new Spread(type, flat, parts);
        System.arraycopy(vectors, 0, spread.vectors, 0, parts);
        return spread;
    }

    /** Several values, from their vectors by part. */
    Spread[] ofEach(Value[][] vectors, boolean flat) {
        Spread[] values = new Spread[vectors.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = ofVectors(vectors[i], flat);
        }
        return values;
    }

    private Spread scalarFormOf(Value[] constants) {
        if (constants[0].type().scalar() == ScalarType.BOOL) {
            Value[] scalars = new Value[parts];
            for (int part = 0; part < parts; part++) {
                scalars[part] = ((Constant) constants[part]).element(0);
            }
            return ofScalars(scalars);
        }
        int[] offsets = new int[lanes];
        for (int lane = 0; lane < lanes; lane++) {
            offsets[lane] = (int) ((Constant) constants[lane / width]).element(lane % width).bits();
        }
        return linear(each(ZERO), offsets);
    }

    boolean isFlat(int[] offsets) {
        for (int lane = 1; lane < lanes; lane++) {
            if (offsets[lane] != offsets[lane & -width]) {
                return false;
            }
        }
        return true;
    }

    Value[] each(Value value) {
        Value[] values = new Value[parts];
        Arrays.fill(values, value);
        return values;
    }

    /** A constant vector from {@code width} numbers, starting at a position. */
    Constant vectorOf(ScalarType type, int[] numbers, int from) {
        List<Constant> elements = new ArrayList<>(width);
        for (int lane = 0; lane < width; lane++) {
            elements.add(Constant.of(type, numbers[from + lane]));
        }
        return Constant.composite(vectorType(type), elements);
    }

    Value vector(Spread spread, int part) {
        Value vector = spread.vectors[part];
        if (vector == null || !b.isVisible(vector)) {
            vector = spread.op != null ? follow(spread, part) : widen(spread, part);
            spread.vectors[part] = vector;
        }
        return vector;
    }

    private Value follow(Spread spread, int part) {
        return vectorOp(Objects.requireNonNull(spread.op), spread.type, spread.operands, part);
    }

    private Value widen(Spread spread, int part) {
        VectorType type = vectorType(spread.type);
        if (spread.flat) {
            return b.op(Op.SPLAT, type, scalar(spread, part));
        }
        Value offsets = vectorOf(ScalarType.I32, spread.offsets(), part * width);
        return b.op(Op.IADD, b.op(Op.SPLAT, type, spread.base(part)), offsets);
    }

    private Value vectorOp(Op op, ScalarType type, Spread[] args, int part) {
        Value[] operands = new Value[args.length];
        for (int i = 0; i < args.length; i++) {
            operands[i] = vector(args[i], part);
        }
        return b.emit(op, vectorType(type), 0, null, operands);
    }

    /** The first lane of a part: from the scalar form, guess or not, if there is one. */
    Value scalar(Spread spread, int part) {
        if (!spread.hasScalarForm()) {
            return b.op(Op.FIRST_LANE, spread.type, vector(spread, part));
        }
        return plus(spread.base(part), spread.offsets()[part * width]);
    }

    /** Gives a flat value a scalar form if it has none; any other value stays as it is. */
    Spread withScalarForm(Spread spread) {
        if (spread.hasScalarForm() || !spread.flat) {
            return spread;
        }
        Value[] scalars = new Value[parts];
        for (int part = 0; part < parts; part++) {
            scalars[part] = scalar(spread, part);
        }
        return ofScalars(scalars);
    }

    Value plus(Value scalar, int addend) {
        return addend == 0 ? scalar : b.op(Op.IADD, scalar, Constant.i32(addend));
    }

    Spread apply(Op op, ScalarType type, Spread... args) {
        Spread result = op == Op.AND || op == Op.OR ? shortcut(op, args) : null;
        result = result != null ? result : linear.apply(op, type, args);
        if (result != null) {
            return result;
        }
        boolean flat = true;
        for (Spread arg : args) {
            flat &= arg.flat;
        }
        Value[] vectors = new Value[parts];
        for (int part = 0; part < parts; part++) {
            vectors[part] =
                    repeats(args, part) ? vectors[part - 1] : vectorOp(op, type, args, part);
        }
        result = ofVectors(vectors, flat);
        result.smooth = !flat && staysSmooth(op, args);
        if (result.smooth && op == Op.IADD && args[0].flat != args[1].flat) {
            result.terms = args[1].flat ? args : new Spread[] {args[1], args[0]};
        }
        return result;
    }

    private boolean staysSmooth(Op op, Spread[] args) {
        int varying = 0;
        for (int i = 0; i < args.length; i++) {
            if (!args[i].flat && !args[i].smooth && !ascends(args[i])) {
                return false;
            }
            varying |= args[i].flat ? 0 : 1 << i;
        }
        return switch (op) {
            case FADD, FSUB, IADD, ISUB, S_TO_F, F_TO_S, FLOOR, TRUNC, BITCAST -> true;
            case FMIN, FMAX, SMIN, SMAX, UMIN, AND -> varying != 3;
            case FMUL, FMA -> (varying & 3) != 3;
            case FDIV -> varying == 1;
            default -> false;
        };
    }

    private boolean ascends(Spread spread) {
        for (int lane = 1; spread.hasScalarForm() && lane < width; lane++) {
            int step = spread.offsets()[lane] - spread.offsets()[lane - 1];
            if (step != 1 && step != 2) {
                return false;
            }
        }
        return spread.hasScalarForm();
    }

    static boolean repeats(Spread[] args, int part) {
        for (Spread arg : args) {
            if (!arg.sameAsPrevious(part)) {
                return false;
            }
        }
        return true;
    }

    /** Keeps a mask itself, and so what is known of it, when the other one changes nothing. */
    private static @Nullable Spread shortcut(Op op, Spread[] args) {
        long neutral = op == Op.AND ? 1 : 0;
        if (args[0].type != ScalarType.BOOL) {
            return null;
        }
        return args[0].is(neutral) ? args[1] : args[1].is(neutral) ? args[0] : null;
    }

    Spread and(Spread first, Spread second) {
        return apply(Op.AND, ScalarType.BOOL, first, second);
    }

    Spread select(Spread mask, Spread chosen, Spread otherwise) {
        return mask.is(1) ? chosen : apply(Op.SELECT, chosen.type, mask, chosen, otherwise);
    }

    Spread plus(Spread spread, int addend) {
        return addend == 0
                ? spread
                : apply(Op.IADD, ScalarType.I32, spread, constant(Constant.i32(addend)));
    }

    /** Changes the type of a word. In memory a boolean is 0 or 1. */
    Spread bitcast(Spread spread, ScalarType type) {
        if (spread.type == type) {
            return spread;
        }
        if (spread.type == ScalarType.BOOL) {
            return bitcast(select(spread, constant(Constant.i32(1)), constant(ZERO)), type);
        }
        return type == ScalarType.BOOL
                ? apply(Op.INE, type, bitcast(spread, ScalarType.I32), constant(ZERO))
                : apply(Op.BITCAST, type, spread);
    }

    /** A scalar that is true if any lane of a mask is. */
    Value any(Spread mask) {
        return reduce(mask, Op.OR, Op.ANY);
    }

    /**
     * A scalar that is true only if all lanes of a mask are, and in the usual case when they are.
     */
    Value all(Spread mask) {
        Value known = linear.allHold(mask);
        return known != null ? known : reduce(mask, Op.AND, Op.ALL);
    }

    private Value reduce(Spread mask, Op join, Op test) {
        boolean scalar = mask.isExact();
        Value joined = scalar ? mask.base(0) : vector(mask, 0);
        for (int part = 1; part < parts; part++) {
            if (!mask.sameAsPrevious(part)) {
                joined = b.op(join, joined, scalar ? mask.base(part) : vector(mask, part));
            }
        }
        return scalar ? joined : b.op(test, ScalarType.BOOL, joined);
    }

    /** A bit for each lane of a mask, for some parts that have 32 lanes at most. */
    Value bits(Spread mask, int fromPart, int toPart) {
        Value bits = ZERO;
        for (int part = fromPart; part < toPart; part++) {
            Value own = b.op(Op.MASK_BITS, ScalarType.I32, vector(mask, part));
            bits = b.op(Op.OR, bits, b.op(Op.SHL, own, Constant.i32((part - fromPart) * width)));
        }
        return bits;
    }
}
