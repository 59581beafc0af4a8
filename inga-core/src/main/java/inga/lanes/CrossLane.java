package inga.lanes;

import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.types.ScalarType;

/** The ops that pass values between lanes. */
final class CrossLane {
    private final Spreads spreads;

    CrossLane(Spreads spreads) {
        this.spreads = spreads;
    }

    Spread ballot(Spread condition, Spread active) {
        requireOneSubgroup();
        return spreads.uniform(spreads.bits(spreads.and(condition, active), 0, spreads.parts));
    }

    Spread shuffle(Spread value, Spread lane, Spread active) {
        requireOneSubgroup();
        Spread result = spreads.constant(Constant.zero(value.type));
        Spread visible = spreads.select(active, value, result);
        Spread part =
                apply(Op.USHR, ScalarType.I32, lane, Integer.numberOfTrailingZeros(spreads.width));
        for (int source = 0; source < spreads.parts; source++) {
            Value from = spreads.vector(visible, source);
            Value[] picked = new Value[spreads.parts];
            for (int i = 0; i < picked.length; i++) {
                picked[i] = spreads.b.op(Op.PERMUTE, from.type(), from, spreads.vector(lane, i));
            }
            Spread here = apply(Op.IEQ, ScalarType.BOOL, part, source);
            result = spreads.select(here, spreads.ofVectors(picked, lane.flat), result);
        }
        return result;
    }

    Spread swizzle(Spread value, int pattern, Spread active) {
        if (value.flat) {
            return value;
        }
        Spread moved = permuteQuads(value, pattern);
        if (active.is(1)) {
            return moved;
        }
        Spread present =
                spreads.select(
                        active, spreads.constant(Constant.i32(-1)), spreads.constant(Spreads.ZERO));
        Spread absent = apply(Op.IEQ, ScalarType.BOOL, permuteQuads(present, pattern), 0);
        return spreads.select(absent, value, moved);
    }

    private Spread permuteQuads(Spread value, int pattern) {
        int[] picks = new int[spreads.width];
        for (int lane = 0; lane < picks.length; lane++) {
            picks[lane] = (lane & ~3) + (pattern >> 2 * (lane & 3) & 3);
        }
        Value[] vectors = new Value[spreads.parts];
        for (int part = 0; part < vectors.length; part++) {
            Value[] source = {spreads.vector(value, part)};
            vectors[part] = Shuffles.assemble(spreads, source, picks);
        }
        return spreads.ofVectors(vectors, false);
    }

    private Spread apply(Op op, ScalarType type, Spread value, int constant) {
        return spreads.apply(op, type, value, spreads.constant(Constant.i32(constant)));
    }

    private void requireOneSubgroup() {
        if (spreads.lanes != Subgroup.SIZE) {
            throw new IllegalArgumentException("subgroup ops need " + Subgroup.SIZE + " lanes");
        }
    }
}
