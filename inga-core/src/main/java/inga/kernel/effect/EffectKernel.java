package inga.kernel.effect;

import static inga.ir.Constant.f32;
import static inga.ir.Constant.i32;

import inga.ir.Builder;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.kernel.Binding;
import inga.kernel.Pipeline;
import inga.kernel.Plan;
import inga.kernel.Splice;
import inga.types.ScalarType;
import inga.types.SpecialType;

import java.util.List;

/**
 * Wraps the invocation of an effect in loops over a band of rows, so that what does not vary along
 * a row or over the picture can be hoisted. Rows are counted as the shader counts them.
 *
 * <p>All lanes stay active. Those past an edge repeat a real pixel, and only the store is guarded.
 */
public final class EffectKernel {
    /** The slot of the pixels. */
    public static final int TARGET = 1;

    // The arguments. The band is not empty, and starts at a multiple of the tile's height.
    public static final int FIRST_ROW = 0;
    public static final int END_ROW = 1;
    public static final int WIDTH = 2;

    /** {@link Tile#columns} of the width. */
    public static final int COLUMNS = 3;

    /** The index in the target that the first pixel of row 0 would have. */
    public static final int ORIGIN = 4;

    /** From the index of a pixel to that of the one in the next row; it may be negative. */
    public static final int STRIDE = 5;

    private final Builder b;
    private final Tile tile;

    /** Supplies the position. */
    private static final class Invocation extends Splice {
        private final Value[] pixel;
        private final Value[] centre;

        Invocation(Function source, Builder builder, Value[] pixel, Value[] centre) {
            super(source, builder);
            this.pixel = pixel;
            this.centre = centre;
        }

        @Override
        protected Value rewrite(Inst inst) {
            if (inst.op() != Op.INPUT) {
                return super.rewrite(inst);
            }
            return (inst.attribute() == PixelHarness.PIXEL ? pixel : centre)[inst.imm()];
        }
    }

    private EffectKernel(Builder builder, Tile tile) {
        this.b = builder;
        this.tile = tile;
    }

    public static Plan plan(Binding.Shader effect) {
        return new Plan(effect, 0, TARGET);
    }

    /** The code of one pixel. */
    public static Function invocation(Plan plan, Encoding encoding, Pipeline pipeline) {
        return pipeline.invocation(plan, new PixelHarness(encoding));
    }

    public static Function kernel(Function invocation, Tile tile, Pipeline pipeline) {
        Function kernel = new Function("effect", SpecialType.VOID, List.of());
        new EffectKernel(new Builder(kernel, pipeline.exact()), tile).build(invocation);
        return pipeline.kernel(kernel);
    }

    private void build(Function invocation) {
        Value lane = b.op(Op.LANE_INDEX, ScalarType.I32);
        Value across = tile.column(b, lane);
        Value down = tile.row(b, lane);
        Value width = b.argument(WIDTH);
        Value end = b.argument(END_ROW);
        Value target = b.memory(Memory.buffer("target", TARGET, false));

        Construct rows = b.beginLoop(List.of(b.argument(FIRST_ROW)));
        Value row = add(rows.params().getFirst(), down);
        Value y = tile.height() == 1 ? row : confine(row, end);
        Value start = add(b.op(Op.IMUL, row, b.argument(STRIDE)), b.argument(ORIGIN));

        Construct columns = b.beginLoop(List.of(i32(0)));
        Value left = columns.params().getFirst();
        Value column = add(left, across);
        Value x = confine(column, width);
        Value[] pixel = {tile.height() == 1 ? column : x, y};
        Value[] centre = {centre(x), centre(y)};
        Value color = new Invocation(invocation, b, pixel, centre).call(List.of());
        b.at(null);
        Value inside = b.op(Op.SLT, column, width);
        if (tile.height() > 1) {
            inside = b.op(Op.AND, inside, b.op(Op.SLT, row, end));
        }
        b.store(target, add(add(start, left), across), inside, color);
        endLoop(columns, tile.width(), width);
        endLoop(rows, tile.height(), end);
        b.finish();
    }

    /** Moves a position that is past the end back to the last pixel, or into the last quad. */
    private Value confine(Value position, Value end) {
        Value last = add(end, i32(-1));
        if (!tile.quads()) {
            return b.op(Op.SMIN, position, last);
        }
        Value quad = b.op(Op.AND, b.op(Op.SMIN, position, last), i32(~1));
        return b.op(Op.OR, quad, b.op(Op.AND, position, i32(1)));
    }

    private Value centre(Value position) {
        return b.op(Op.FADD, b.op(Op.S_TO_F, ScalarType.F32, position), f32(0.5f));
    }

    private void endLoop(Construct loop, int step, Value end) {
        Value next = add(loop.params().getFirst(), i32(step));
        b.exitIf(b.op(Op.SLE, end, next), loop, List.of());
        b.repeat(List.of(next));
        b.end();
    }

    private Value add(Value x, Value y) {
        return y.equals(i32(0)) ? x : b.op(Op.IADD, x, y);
    }
}
