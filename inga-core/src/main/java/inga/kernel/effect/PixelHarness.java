package inga.kernel.effect;

import static inga.ir.Constant.f32;
import static inga.ir.Constant.i32;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Value;
import inga.kernel.Harness;
import inga.kernel.Linker;
import inga.kernel.Plan;
import inga.source.Refusal;
import inga.types.ArrayType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes the invocation of an effect: from a pixel's position to its encoded colour. Its inputs are
 * the pixel's centre, as {@link Builtin#FRAG_COORD}, and its column and row, as {@link #PIXEL}.
 */
final class PixelHarness implements Harness {
    static final Builtin PIXEL = Builtin.GLOBAL_INVOCATION_ID;

    private static final int ALPHA = 3;

    /** The depth of a rectangle at z = 0 in OpenGL. */
    private static final float DEPTH = 0.5f;

    /** Adding this to a small number leaves it, rounded, in the low bits of the sum. */
    private static final float ROUNDER = 0x1p23f;

    private final Encoding encoding;
    private final Builder b = new Builder(new Function("pixel", I32, List.of()));

    PixelHarness(Encoding encoding) {
        this.encoding = encoding;
    }

    @Override
    public Function link(Linker linker, Plan.Node root) {
        Value x = b.emit(Op.INPUT, F32, 0, Builtin.FRAG_COORD);
        Value y = b.emit(Op.INPUT, F32, 1, Builtin.FRAG_COORD);
        boolean isFragment = root.unit().program().stage() == Program.Stage.FRAGMENT;
        Value[] color = isFragment ? fragment(linker, root, x, y) : effect(linker, root, x, y);
        b.at(null);
        b.terminate(Op.RETURN, encode(color, !isFragment));
        return b.finish();
    }

    private Value[] effect(Linker linker, Plan.Node root, Value x, Value y) {
        Value centre = b.op(Op.CONSTRUCT, VectorType.of(F32, 2), x, y);
        linker.setPixel(
                new Linker.Pixel(
                        centre,
                        b.emit(Op.INPUT, I32, 0, PIXEL),
                        b.argument(EffectKernel.COLUMNS),
                        b.emit(Op.INPUT, I32, 1, PIXEL)));
        return channels(linker.shade(b, root, centre));
    }

    private Value[] fragment(Linker linker, Plan.Node root, Value x, Value y) {
        Value dropped = Linker.variable(b, ScalarType.BOOL, "discarded");
        Map<Global, Value> pointers = new IdentityHashMap<>();
        for (Global global : root.unit().program().globals()) {
            if (global.builtin == Builtin.HELPER_INVOCATION) {
                pointers.put(global, dropped);
            } else if (global.builtin != null && global.space == Global.Space.INPUT) {
                Value variable = Linker.variable(b, global.type, global.name);
                b.op(Op.WRITE, SpecialType.VOID, variable, input(global, global.builtin, x, y));
                pointers.put(global, variable);
            }
        }
        Global output = output(root.unit().program());
        Value written = Linker.variable(b, output == null ? Linker.COLOR : output.type, "color");
        if (output != null) {
            pointers.put(output, written);
        }
        linker.setDiscard(dropped, b.beginScope());
        linker.call(b, root, List.of(), pointers);
        b.end();
        Value value = b.op(Op.READ, output == null ? Linker.COLOR : output.type, written);
        Value[] color = channels(value.type() instanceof ArrayType ? b.extract(value, 0) : value);
        Value isDropped = b.op(Op.READ, ScalarType.BOOL, dropped);
        for (int c = 0; c < color.length; c++) {
            color[c] = b.op(Op.SELECT, isDropped, f32(0), color[c]);
        }
        if (output != null && output.name.equals(Program.SHADERTOY_OUTPUT)) {
            color[ALPHA] = f32(1);
        }
        return color;
    }

    /** A built-in input of a rectangle that faces the viewer and has one sample to a pixel. */
    private Value input(Global global, Builtin builtin, Value x, Value y) {
        return switch (builtin) {
            case FRAG_COORD -> b.op(Op.CONSTRUCT, global.type, x, y, f32(DEPTH), f32(1));
            case FRONT_FACING -> Constant.TRUE;
            case SAMPLE_POSITION -> Constant.ofFloat(global.type, 0.5);
            case SAMPLE_MASK -> Constant.composite(global.type, List.of(i32(1)));
            default -> Constant.zero(global.type);
        };
    }

    /** The output at location 0, or else the first without a location. */
    private static @Nullable Global output(Program program) {
        Global found = null;
        for (Global global : program.globals()) {
            if (global.space == Global.Space.OUTPUT
                    && global.builtin == null
                    && global.location <= 0
                    && (found == null || global.location > found.location)) {
                found = global;
            }
        }
        if (found != null
                && !(found.type instanceof ArrayType array ? array.element() : found.type)
                        .scalar()
                        .isFloat()) {
            throw new Refusal(
                    found.span, "'" + found.name + "' cannot be drawn: it is not of floats");
        }
        return found;
    }

    /** Four floats from one to four; what is missing comes from opaque black. */
    private Value[] channels(Value value) {
        Value[] channels = {f32(0), f32(0), f32(0), f32(1)};
        for (int c = 0; c < value.type().scalarCount(); c++) {
            Value part = value.type() instanceof ScalarType ? value : b.extract(value, c);
            channels[c] = b.op(Op.CONVERT, F32, part);
        }
        return channels;
    }

    private Value encode(Value[] color, boolean premultiplied) {
        Value alpha = saturate(color[ALPHA]);
        Value word = b.op(Op.SHL, quantize(alpha), i32(24));
        for (int c = 0; c < ALPHA; c++) {
            Value channel = saturate(color[c]);
            if (premultiplied && encoding == Encoding.ARGB) {
                channel = unpremultiply(channel, alpha);
            } else if (!premultiplied && encoding == Encoding.ARGB_PREMULTIPLIED) {
                channel = b.op(Op.FMUL, channel, alpha);
            }
            int shift = 8 * (encoding == Encoding.RGBA_BYTES ? c : 2 - c);
            Value bits = quantize(channel);
            word =
                    b.op(
                            Op.OR,
                            word,
                            shift == 0
                                    ? b.op(Op.AND, bits, i32(0xFF))
                                    : b.op(Op.SHL, bits, i32(shift)));
        }
        return word;
    }

    private Value unpremultiply(Value channel, Value alpha) {
        Value visible = b.op(Op.FLT, f32(0.5f / 0xFF), alpha);
        Value factor = b.op(Op.SELECT, visible, b.op(Op.FDIV, f32(1), alpha), f32(0));
        return factor.equals(f32(1))
                ? channel
                : b.op(Op.FMIN, b.op(Op.FMUL, channel, factor), f32(1));
    }

    private Value saturate(Value channel) {
        return b.op(Op.FMIN, b.op(Op.FMAX, channel, f32(0)), f32(1));
    }

    /** A word with the channel in its first byte, and something in its last. */
    private Value quantize(Value channel) {
        return b.op(Op.BITCAST, I32, b.op(Op.FMA, channel, f32(0xFF), f32(ROUNDER)));
    }
}
