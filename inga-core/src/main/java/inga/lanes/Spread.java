package inga.lanes;

import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

import java.util.Objects;

/**
 * One value of the kernel, over all lanes, in parts of one machine vector each.
 *
 * <p>An integer or a boolean may have a scalar form: lane {@code l} of part {@code p} is {@code
 * bases[p] + offsets[l]}. That keeps uniform values out of vector registers and turns neighbouring
 * addresses into plain loads. The form may be a guess, right only when {@link #valid} holds, as for
 * a clamped index. The vectors of such a value are built when something asks for them.
 */
final class Spread {
    final ScalarType type;

    /** Whether all lanes of each part are equal. */
    final boolean flat;

    /** By part, the vector if it has been built. */
    final @Nullable Value[] vectors;

    private Value @Nullable [] bases;
    private int @Nullable [] offsets;
    Value valid = Constant.TRUE;

    /** The op that gives the vectors, where the scalar form cannot. */
    @Nullable Op op;

    Spread[] operands = {};

    /** The length of the longest chain of such ops. */
    int depth;

    /**
     * Whether this may well count up from lane to lane, because it comes from such a value by
     * scaling, shifting and rounding alone, as the texels under a row of pixels do.
     */
    boolean smooth;

    /** If this is a smooth value plus a flat one, those two. */
    Spread[] terms = {};

    Spread(ScalarType type, boolean flat, int parts) {
        this.type = type;
        this.flat = flat;
        vectors = new Value[parts];
    }

    Spread withScalarForm(Value[] partBases, int[] laneOffsets) {
        bases = partBases;
        offsets = laneOffsets;
        return this;
    }

    Spread withRecipe(Op recipe, Spread[] args) {
        op = recipe;
        operands = args;
        for (Spread arg : args) {
            depth = Math.max(depth, arg.depth + 1);
        }
        return this;
    }

    boolean hasScalarForm() {
        return bases != null;
    }

    /** Whether there is a scalar form that is no guess. */
    boolean isExact() {
        return bases != null && op == null;
    }

    Value base(int part) {
        return Objects.requireNonNull(bases)[part];
    }

    Value[] bases() {
        return Objects.requireNonNull(bases);
    }

    int[] offsets() {
        return Objects.requireNonNull(offsets);
    }

    /** Whether this is one known constant in all lanes. */
    boolean is(long bits) {
        return isConstant() && ((Constant) base(0)).bits() + offsets()[0] == bits;
    }

    boolean isConstant() {
        return isExact() && base(0) instanceof Constant && isUniform();
    }

    /** Whether all lanes of all parts are equal. */
    boolean isUniform() {
        for (int part = 1; flat && part < vectors.length; part++) {
            if (!sameAsPrevious(part)) {
                return false;
            }
        }
        return flat;
    }

    /** Whether a part of a flat value equals the part before it. */
    boolean sameAsPrevious(int part) {
        if (part == 0 || !flat) {
            return false;
        }
        if (!isExact()) {
            return vectors[part] != null && Objects.equals(vectors[part], vectors[part - 1]);
        }
        int width = offsets().length / vectors.length;
        return base(part).equals(base(part - 1))
                && offsets()[part * width] == offsets()[(part - 1) * width];
    }
}
