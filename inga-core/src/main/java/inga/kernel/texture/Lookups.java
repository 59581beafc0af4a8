package inga.kernel.texture;

import static inga.ir.Constant.f32;
import static inga.ir.Constant.i32;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Lookup;
import inga.ir.Op;
import inga.ir.Value;
import inga.source.Refusal;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.VectorType;

import java.util.List;

/** Builds GLSL's texture functions for a {@code sampler2D}. */
public final class Lookups {
    /** The texels that a gather gives, as steps to the right and up. */
    private static final int[][] GATHERED = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};

    private final Builder b;
    private final Sampling texture;
    private final boolean hasQuads;

    /** Without quads there are no derivatives, and an implicit level of detail is zero. */
    public Lookups(Builder builder, Sampling texture, boolean hasQuads) {
        this.b = builder;
        this.texture = texture;
        this.hasQuads = hasQuads;
    }

    /** Whether a handle is a two-dimensional texture of colours. */
    public static boolean canRead(OpaqueType type) {
        return (type.kind() == OpaqueType.Kind.SAMPLED_TEXTURE
                        || type.kind() == OpaqueType.Kind.TEXTURE)
                && type.shape() == OpaqueType.Shape.D2
                && type.texel().isFloat()
                && !(type.arrayed() || type.shadow() || type.multisampled());
    }

    /** Refuses any other handle, at the builder's position. */
    public static void check(Builder b, OpaqueType type) {
        if (!canRead(type)) {
            throw unsupported(b, type);
        }
    }

    public static Refusal unsupported(Builder b, OpaqueType type) {
        return new Refusal(
                b.span(), nameOf(type) + " is not supported at run time; only sampler2D is");
    }

    /** The GLSL name of a sampler or an image. */
    public static String nameOf(OpaqueType type) {
        String kind =
                switch (type.kind()) {
                    case IMAGE -> "image";
                    case TEXTURE -> "texture";
                    default -> "sampler";
                };
        return (type.texel().isFloat() ? "" : type.texel().isSigned() ? "i" : "u")
                + switch (type.shape()) {
                    case NONE -> kind;
                    case D1 -> kind + "1D";
                    case D2 -> kind + "2D";
                    case D3 -> kind + "3D";
                    case CUBE -> kind + "Cube";
                    case RECTANGLE -> kind + "2DRect";
                    case BUFFER -> kind + "Buffer";
                    case SUBPASS -> "subpassInput";
                }
                + (type.multisampled() ? "MS" : "")
                + (type.arrayed() ? "Array" : "")
                + (type.shadow() ? "Shadow" : "");
    }

    /** Builds a lookup from its operands after the handle. */
    public Value build(Lookup lookup, List<Value> args) {
        return switch (lookup.kind()) {
            case SAMPLE, SAMPLE_BIAS, SAMPLE_LOD, SAMPLE_GRAD -> sample(lookup, args);
            case FETCH -> fetch(lookup, args);
            case GATHER -> gather(lookup, args);
            case SIZE -> size(args.getFirst());
            case QUERY_LOD -> {
                Value detail = implicitDetail(parts(args.getFirst()));
                yield b.op(
                        Op.CONSTRUCT, VectorType.of(F32, 2), texture.clampDetail(detail), detail);
            }
            case QUERY_LEVELS -> texture.levels();
            case QUERY_SAMPLES, IMAGE_LOAD, SUBPASS_LOAD ->
                    throw new IllegalArgumentException(lookup + " takes no sampler2D");
        };
    }

    private Value sample(Lookup lookup, List<Value> args) {
        Value given = args.getFirst();
        Value[] coordinates = parts(given);
        for (int i = 0; lookup.projective() && i < coordinates.length; i++) {
            Value last = b.extract(given, given.type().length() - 1);
            coordinates[i] = b.op(Op.FDIV, coordinates[i], last);
        }
        boolean biased = lookup.kind() == Lookup.Kind.SAMPLE_BIAS;
        Value[] offset =
                lookup.offset()
                        ? reals(args.get(args.size() - (biased ? 2 : 1)))
                        : new Value[] {f32(0), f32(0)};
        Value detail =
                switch (lookup.kind()) {
                    case SAMPLE_LOD -> args.get(1);
                    case SAMPLE_GRAD -> detail(parts(args.get(1)), parts(args.get(2)));
                    default -> texture.hasMipmaps() ? implicitDetail(coordinates) : f32(0);
                };
        return texture.sample(
                coordinates, offset, biased ? b.op(Op.FADD, detail, args.getLast()) : detail);
    }

    private Value implicitDetail(Value[] at) {
        return hasQuads
                ? detail(
                        new Value[] {b.op(Op.DFDX, at[0]), b.op(Op.DFDX, at[1])},
                        new Value[] {b.op(Op.DFDY, at[0]), b.op(Op.DFDY, at[1])})
                : f32(0);
    }

    /** The logarithm of the longer of two steps, in texels. */
    private Value detail(Value[] across, Value[] up) {
        Value longer = b.op(Op.FMAX, squaredTexels(across), squaredTexels(up));
        return b.op(Op.FMUL, b.op(Op.LOG2, longer), f32(0.5f));
    }

    private Value squaredTexels(Value[] step) {
        Sampling.Level base = texture.base();
        Value x = b.op(Op.FMUL, step[0], texture.real(base.width()));
        Value y = b.op(Op.FMUL, step[1], texture.real(base.height()));
        return b.op(Op.FMA, x, x, b.op(Op.FMUL, y, y));
    }

    private Value fetch(Lookup lookup, List<Value> args) {
        Value[] at = parts(lookup.offset() ? b.op(Op.IADD, args.get(0), args.get(2)) : args.get(0));
        Sampling.Level level = texture.level(args.get(1));
        Value inside =
                b.op(
                        Op.AND,
                        b.op(Op.ULT, at[0], level.width()),
                        b.op(Op.ULT, at[1], level.height()));
        return texture.fetch(level, at[0], at[1], b.op(Op.AND, inside, exists(args.get(1))));
    }

    private Value size(Value number) {
        Sampling.Level level = texture.level(number);
        VectorType type = VectorType.of(I32, 2);
        Value size = b.op(Op.CONSTRUCT, type, level.width(), level.height());
        return b.op(Op.SELECT, exists(number), size, Constant.zero(type));
    }

    private Value gather(Lookup lookup, List<Value> args) {
        Sampling.Level base = texture.base();
        Value[] corner = parts(args.getFirst());
        corner[0] = centreBefore(corner[0], texture.real(base.width()));
        corner[1] = centreBefore(corner[1], texture.real(base.height()));
        Value channel = args.size() > (lookup.offset() ? 2 : 1) ? args.getLast() : i32(0);
        boolean four = lookup.offset() && args.get(1).type() instanceof ArrayType;
        Value[] gathered = new Value[GATHERED.length];
        for (int i = 0; i < gathered.length; i++) {
            Value[] offset =
                    lookup.offset()
                            ? reals(four ? b.extract(args.get(1), i) : args.get(1))
                            : new Value[] {f32(0), f32(0)};
            for (int axis = 0; !four && axis < offset.length; axis++) {
                offset[axis] = b.op(Op.FADD, offset[axis], f32(GATHERED[i][axis]));
            }
            gathered[i] = b.op(Op.EXTRACT_DYNAMIC, F32, texture.nearest(corner, offset), channel);
        }
        return b.op(Op.CONSTRUCT, Sampling.COLOR, gathered);
    }

    /** The coordinate of the last texel centre that is not past a coordinate. */
    private Value centreBefore(Value coordinate, Value size) {
        Value texel = b.op(Op.FLOOR, b.op(Op.FMA, coordinate, size, f32(-0.5f)));
        return b.op(Op.FDIV, b.op(Op.FADD, texel, f32(0.5f)), size);
    }

    private Value exists(Value level) {
        return b.op(Op.ULT, level, texture.levels());
    }

    private Value[] parts(Value vector) {
        return new Value[] {b.extract(vector, 0), b.extract(vector, 1)};
    }

    private Value[] reals(Value integers) {
        return new Value[] {
            texture.real(b.extract(integers, 0)), texture.real(b.extract(integers, 1))
        };
    }
}
