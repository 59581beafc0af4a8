package inga.lanes;

import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

import java.util.Arrays;

/** Builds a vector from known lanes of several others. */
final class Shuffles {
    private Shuffles() {}

    /** Lane {@code l} of the result is lane {@code picks[l]} of the sources laid end to end. */
    static Value assemble(Spreads spreads, Value[] sources, int[] picks) {
        int width = spreads.width;
        int odd = 0;
        for (int pick : picks) {
            odd += pick & 1;
        }
        if (sources.length > 2 && sources.length % 2 == 0 && odd % width == 0) {
            return assembleFromHalf(spreads, sources, picks);
        }
        // Lanes that are not filled yet stay where they are, which targets do for nothing.
        int[] lanes = new int[width];
        Value result = sources[0];
        for (int source = Math.min(1, sources.length - 1); source < sources.length; source++) {
            for (int lane = 0; lane < width; lane++) {
                int from = picks[lane] / width;
                if (from == 0 && source <= 1) {
                    lanes[lane] = picks[lane];
                } else {
                    lanes[lane] = from == source ? width + picks[lane] % width : lane;
                }
            }
            result = permute(spreads, result, sources[source], lanes);
        }
        return result;
    }

    /** Drops every other lane first. Value numbering shares that step among the components. */
    private static Value assembleFromHalf(Spreads spreads, Value[] sources, int[] picks) {
        int[] alternate = new int[spreads.width];
        int[] halved = new int[spreads.width];
        for (int lane = 0; lane < halved.length; lane++) {
            alternate[lane] = 2 * lane + (picks[0] & 1);
            halved[lane] = picks[lane] / 2;
        }
        Value[] halves = new Value[sources.length / 2];
        for (int i = 0; i < halves.length; i++) {
            halves[i] = permute(spreads, sources[2 * i], sources[2 * i + 1], alternate);
        }
        return assemble(spreads, halves, halved);
    }

    private static Value permute(Spreads spreads, Value first, Value second, int[] lanes) {
        int[] unmoved = new int[lanes.length];
        boolean needsSecond = false;
        for (int lane = 0; lane < lanes.length; lane++) {
            unmoved[lane] = lane;
            needsSecond |= lanes[lane] >= lanes.length;
        }
        if (Arrays.equals(lanes, unmoved)) {
            return first;
        }
        Value numbers = spreads.vectorOf(ScalarType.I32, lanes, 0);
        return needsSecond
                ? spreads.b.op(Op.PERMUTE_TWO, first.type(), first, second, numbers)
                : spreads.b.op(Op.PERMUTE, first.type(), first, numbers);
    }
}
