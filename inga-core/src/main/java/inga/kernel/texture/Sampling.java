package inga.kernel.texture;

import static inga.ir.Constant.f32;
import static inga.ir.Constant.i32;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.VectorType;

import java.util.List;

/**
 * Builds the filtering and wrapping of one texture that {@link Texels} laid out. A place is
 * measured in texels from the corner of a level's border, so it is never negative.
 */
public final class Sampling {
    static final VectorType COLOR = VectorType.of(F32, 4);

    /** Of red, green, blue and alpha in a texel. */
    private static final int[] SHIFTS = {16, 8, 0, 24};

    private static final int ALPHA = 3;

    /** One level, in {@code i32}s. */
    record Level(Value width, Value height, Value start) {}

    private final Builder b;
    private final Sampler sampler;
    private final Value memory;

    public Sampling(Builder builder, Sampler sampler, Value memory) {
        this.b = builder;
        this.sampler = sampler;
        this.memory = memory;
    }

    /** The colour at a position in pixels, as a child of an SkSL effect has it. */
    public Value atPosition(Value position) {
        return atPixels(position, sampler.linear());
    }

    /**
     * The same for the centre of a pixel, which needs no filtering.
     *
     * @param column if it is {@code columns} or more, it stands for {@code columns - 1}
     */
    public Value atCentre(Value position, Value column, Value columns, Value row) {
        if (sampler.x() != Sampler.Wrap.CLAMP || sampler.y() != Sampler.Wrap.CLAMP) {
            return atPixels(position, false);
        }
        // Clamping the column instead would turn a plain load into a gather.
        Level level = base();
        Value limit = b.op(Op.UMIN, columns, level.width);
        Value start = index(level, i32(0), b.op(Op.UMIN, row, add(level.height, i32(-1))));
        Value inside = b.op(Op.ULT, column, limit);
        Value texel = b.load(I32, memory, add(start, column), inside);
        Value edge = load(add(start, add(limit, i32(-1))));
        return color(channels(b.op(Op.SELECT, inside, texel, edge)));
    }

    boolean hasMipmaps() {
        return sampler.mipmaps();
    }

    Value levels() {
        return hasMipmaps() ? load(i32(Texels.LEVELS)) : i32(1);
    }

    Level base() {
        return new Level(load(i32(Texels.WIDTH)), load(i32(Texels.HEIGHT)), i32(Texels.FIRST));
    }

    /** A level by its number, which may be out of range. */
    Level level(Value number) {
        Level base = base();
        if (!hasMipmaps() || number instanceof Constant known && known.isZero()) {
            return base;
        }
        Value safe = b.op(Op.UMIN, number, add(levels(), i32(-1)));
        return new Level(
                b.op(Op.UMAX, b.op(Op.USHR, base.width, safe), i32(1)),
                b.op(Op.UMAX, b.op(Op.USHR, base.height, safe), i32(1)),
                load(add(safe, i32(Texels.STARTS))));
    }

    /**
     * The colour at coordinates from 0 to 1, moved by an offset in texels, at a level of detail.
     */
    Value sample(Value[] coordinates, Value[] offset, Value detail) {
        if (!hasMipmaps()) {
            return color(filter(base(), coordinates, offset, sampler.linear()));
        }
        Value clamped = clampDetail(detail);
        Value finer = b.op(Op.F_TO_S, I32, clamped);
        Value share = b.op(Op.FSUB, clamped, b.op(Op.FLOOR, clamped));
        Value[] near = filter(level(finer), coordinates, offset, sampler.linear());
        Construct blend = b.beginIf(b.op(Op.FLT, f32(0), share));
        Value[] far = filter(level(add(finer, i32(1))), coordinates, offset, sampler.linear());
        b.exit(blend, List.of(lerp(near, far, share)));
        b.beginElse();
        b.exit(blend, List.of(near));
        return color(b.end().toArray(new Value[0]));
    }

    /** The nearest texel of the first level. */
    Value nearest(Value[] coordinates, Value[] offset) {
        return color(filter(base(), coordinates, offset, false));
    }

    Value clampDetail(Value detail) {
        return clamp(detail, f32(0), real(add(levels(), i32(-1))));
    }

    /** One texel; zero where the guard is false, as it must be outside the level. */
    Value fetch(Level level, Value x, Value y, Value guard) {
        return color(channels(b.load(I32, memory, index(level, x, y), guard)));
    }

    Value real(Value integer) {
        return b.op(Op.S_TO_F, F32, integer);
    }

    private Value atPixels(Value position, boolean linear) {
        Level level = base();
        Value x = placeOfPixels(sampler.x(), b.extract(position, 0), real(level.width), linear);
        Value y = placeOfPixels(sampler.y(), b.extract(position, 1), real(level.height), linear);
        return color(read(level, x, y, linear));
    }

    private Value[] filter(Level level, Value[] coordinates, Value[] offset, boolean linear) {
        Value x = place(sampler.x(), coordinates[0], offset[0], real(level.width), linear);
        Value y = place(sampler.y(), coordinates[1], offset[1], real(level.height), linear);
        return read(level, x, y, linear);
    }

    private Value placeOfPixels(Sampler.Wrap wrap, Value pixels, Value size, boolean linear) {
        return wrap == Sampler.Wrap.REPEAT || wrap == Sampler.Wrap.MIRROR
                ? place(wrap, b.op(Op.FDIV, pixels, size), f32(0), size, linear)
                : confine(wrap, b.op(Op.FADD, pixels, corner(linear)), size);
    }

    private Value place(
            Sampler.Wrap wrap, Value coordinate, Value offset, Value size, boolean linear) {
        Value moved =
                offset instanceof Constant known && known.isZero()
                        ? coordinate
                        : b.op(Op.FADD, coordinate, b.op(Op.FDIV, offset, size));
        Value wrapped =
                switch (wrap) {
                    case CLAMP, TRANSPARENT -> moved;
                    case REPEAT -> b.op(Op.FSUB, moved, b.op(Op.FLOOR, moved));
                    case MIRROR -> {
                        Value even = b.op(Op.ROUND_EVEN, b.op(Op.FMUL, moved, f32(0.5f)));
                        yield b.op(Op.FABS, b.op(Op.FMA, even, f32(-2), moved));
                    }
                };
        return confine(wrap, b.op(Op.FMA, wrapped, size, corner(linear)), size);
    }

    /** The place of the texture's corner; a linear filter starts half a texel earlier. */
    private static Value corner(boolean linear) {
        return f32(linear ? 0.5f : 1);
    }

    private Value confine(Sampler.Wrap wrap, Value place, Value size) {
        return switch (wrap) {
            case CLAMP -> clamp(place, f32(1), size);
            case TRANSPARENT -> clamp(place, f32(0), b.op(Op.FADD, size, f32(1)));
            case REPEAT, MIRROR -> place;
        };
    }

    /** The channels at a place, not yet scaled. */
    private Value[] read(Level level, Value x, Value y, boolean linear) {
        Value stride = stride(level);
        Value row = b.op(Op.IMUL, b.op(Op.F_TO_S, I32, y), stride);
        Value wanted = add(row, b.op(Op.F_TO_S, I32, x));
        // The one bounds check: wrapping alone does not confine a NaN or a huge coordinate.
        Value room = b.op(Op.ISUB, load(i32(Texels.LAST)), level.start);
        Value first = add(b.op(Op.UMIN, wanted, room), level.start);
        if (!linear) {
            return channels(load(first));
        }
        Value across = b.op(Op.FSUB, x, b.op(Op.FLOOR, x));
        Value down = b.op(Op.FSUB, y, b.op(Op.FLOOR, y));
        Value[] upper = pair(first);
        Value[] lower = pair(add(first, stride));
        // One channel after another, so that few values are live at once.
        Value[] channels = new Value[SHIFTS.length];
        for (int c = 0; c < channels.length; c++) {
            Value top = lerp(channel(upper[0], c), channel(upper[1], c), across);
            Value bottom = lerp(channel(lower[0], c), channel(lower[1], c), across);
            channels[c] = lerp(top, bottom, down);
        }
        return channels;
    }

    private Value[] pair(Value index) {
        return new Value[] {load(index), load(add(index, i32(1)))};
    }

    private Value[] channels(Value texel) {
        Value[] channels = new Value[SHIFTS.length];
        for (int c = 0; c < channels.length; c++) {
            channels[c] = channel(texel, c);
        }
        return channels;
    }

    /** A channel as a float, left in its place where that saves a shift. */
    private Value channel(Value texel, int c) {
        return real(
                c == ALPHA
                        ? b.op(Op.USHR, texel, i32(SHIFTS[c]))
                        : b.op(Op.AND, texel, i32(0xFF << SHIFTS[c])));
    }

    private Value color(Value[] channels) {
        Value[] parts = new Value[channels.length];
        for (int c = 0; c < parts.length; c++) {
            float full = c == ALPHA ? 0xFF : 0xFF << SHIFTS[c];
            parts[c] = b.op(Op.FMUL, channels[c], f32(1 / full));
        }
        return b.op(Op.CONSTRUCT, COLOR, parts);
    }

    private Value[] lerp(Value[] from, Value[] to, Value share) {
        Value[] between = new Value[from.length];
        for (int c = 0; c < between.length; c++) {
            between[c] = lerp(from[c], to[c], share);
        }
        return between;
    }

    /** Exact where both ends are equal, so that an opaque texture stays opaque. */
    private Value lerp(Value from, Value to, Value share) {
        return b.op(Op.FMA, b.op(Op.FSUB, to, from), share, from);
    }

    private Value index(Level level, Value x, Value y) {
        Value stride = stride(level);
        Value corner = add(add(level.start, i32(1)), stride);
        return add(add(b.op(Op.IMUL, y, stride), corner), x);
    }

    private Value stride(Level level) {
        return add(level.width, load(i32(Texels.MARGIN)));
    }

    private Value clamp(Value value, Value low, Value high) {
        return b.op(Op.FMIN, b.op(Op.FMAX, value, low), high);
    }

    private Value load(Value index) {
        return b.load(I32, memory, index, Constant.TRUE);
    }

    private Value add(Value x, Value y) {
        return b.op(Op.IADD, x, y);
    }
}
