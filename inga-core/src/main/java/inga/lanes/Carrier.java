package inga.lanes;

import inga.ir.Construct;
import inga.ir.Value;
import inga.types.ScalarType;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The values that one real jump carries, to be unpacked in the order that they were packed. */
final class Carrier {
    private final Spreads spreads;
    final List<Value> values = new ArrayList<>();

    Carrier(Spreads spreads) {
        this.spreads = spreads;
    }

    void pack(Spread spread, boolean varying) {
        if (varying) {
            for (int part = 0; part < spreads.parts; part++) {
                values.add(spreads.vector(spread, part));
            }
        } else if (spread.type == ScalarType.I32 || spread.type == ScalarType.BOOL) {
            values.add(spreads.scalar(spread, 0));
        } else {
            values.add(spreads.vector(spread, 0));
        }
    }

    static Spread unpack(Spreads spreads, Iterator<? extends Value> values, boolean varying) {
        if (!varying) {
            return spreads.uniform(values.next());
        }
        Value[] vectors = new Value[spreads.parts];
        for (int part = 0; part < vectors.length; part++) {
            vectors[part] = values.next();
        }
        return spreads.ofVectors(vectors, false);
    }

    /** Leaves one arm of a choice between ways to compute some varying values. */
    static void leave(Spreads spreads, Construct choice, Spread[] results) {
        Carrier carrier = new Carrier(spreads);
        for (Spread result : results) {
            carrier.pack(result, true);
        }
        spreads.b.exit(choice, carrier.values);
    }

    /** Ends such a choice. */
    static Spread[] join(Spreads spreads) {
        List<Value> values = spreads.b.end();
        Iterator<Value> next = values.iterator();
        Spread[] results = new Spread[values.size() / spreads.parts];
        for (int i = 0; i < results.length; i++) {
            results[i] = unpack(spreads, next, true);
        }
        return results;
    }

    /** Packs only the bases of a counter whose lanes stay as far apart as in its first value. */
    void packCounter(Spread value, Spread first) {
        for (int part = 0; part < spreads.parts; part++) {
            if (hasOwnBase(first, part)) {
                int lane = part * spreads.width;
                int moved = value.offsets()[lane] - first.offsets()[lane];
                values.add(spreads.plus(value.base(part), moved));
            }
        }
    }

    static Spread unpackCounter(Spreads spreads, Iterator<? extends Value> values, Spread first) {
        Value[] bases = new Value[spreads.parts];
        for (int part = 0; part < bases.length; part++) {
            bases[part] = hasOwnBase(first, part) ? values.next() : bases[part - 1];
        }
        return spreads.linear(bases, first.offsets());
    }

    private static boolean hasOwnBase(Spread spread, int part) {
        return part == 0 || !spread.base(part).equals(spread.base(part - 1));
    }
}
