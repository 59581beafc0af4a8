package inga.kernel.effect;

import static inga.ir.Constant.i32;

import inga.ir.Builder;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.opt.Uniformity;

import java.util.List;
import java.util.function.Predicate;

/**
 * The pixels that the lanes of a kernel cover. One row is cheapest to load and store. A square, in
 * Z order, has quads, and its pixels tend to take the same branches and leave loops together.
 *
 * @param quads whether the shader takes derivatives
 */
public record Tile(int width, int height, boolean quads) {
    private static final class IsInput implements Predicate<Inst> {
        @Override
        public boolean test(Inst inst) {
            return inst.op() == Op.INPUT;
        }
    }

    /** The shape that suits an invocation. */
    public static Tile of(Function invocation, int lanes) {
        List<Inst> insts = invocation.instructions();
        boolean quads = false;
        boolean loops = false;
        for (Inst inst : insts) {
            quads |= inst.op() == Op.QUAD_SWIZZLE;
            loops |= inst.op() == Op.LOOP;
        }
        if (!quads && !(loops && hasDivergentLoop(invocation, insts))) {
            return new Tile(lanes, 1, false);
        }
        int height = 1 << Integer.numberOfTrailingZeros(lanes) / 2;
        return new Tile(lanes / height, height, quads);
    }

    public int lanes() {
        return width * height;
    }

    /** How many columns of a picture are computed: the last quad is whole. */
    public int columns(int pictureWidth) {
        return quads ? pictureWidth + 1 & ~1 : pictureWidth;
    }

    Value column(Builder b, Value lane) {
        return height == 1 ? lane : everyOtherBit(b, lane, 0, width);
    }

    Value row(Builder b, Value lane) {
        return everyOtherBit(b, lane, 1, height);
    }

    private static Value everyOtherBit(Builder b, Value lane, int first, int size) {
        Value result = i32(0);
        for (int bit = 0; 1 << bit < size; bit++) {
            Value moved = b.op(Op.USHR, lane, i32(first + bit));
            result = b.op(Op.OR, result, b.op(Op.AND, moved, i32(1 << bit)));
        }
        return result;
    }

    private static boolean hasDivergentLoop(Function invocation, List<Inst> insts) {
        Uniformity uniformity = Uniformity.of(invocation, new IsInput());
        for (Inst inst : insts) {
            if (inst.op() == Op.LOOP && runsUnevenly((Construct) inst, uniformity)) {
                return true;
            }
        }
        return false;
    }

    /** Whether some pixels skip a loop, or leave it before others. */
    private static boolean runsUnevenly(Construct loop, Uniformity uniformity) {
        for (Construct at = loop; at != null; at = at.block().owner()) {
            if (uniformity.isDivergent(at)) {
                return true;
            }
        }
        return false;
    }
}
