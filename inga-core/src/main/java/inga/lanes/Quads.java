package inga.lanes;

import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

/**
 * Moves four neighbouring words of each lane with one instruction, and transposes them in
 * registers. All lanes must be in range.
 */
final class Quads {
    private final Spreads spreads;
    private final SerialAccess serial;

    Quads(Spreads spreads, SerialAccess serial) {
        this.spreads = spreads;
        this.serial = serial;
    }

    static boolean suit(Access access) {
        return access.addends.length == 4 && access.addendExtent().span() == 3;
    }

    Spread[] load(Access access, ScalarType type) {
        Type vector = spreads.vectorType(type);
        Value[][] words = new Value[4][spreads.parts];
        expose(access);
        for (int part = 0; part < spreads.parts; part++) {
            Value[] rows = new Value[4];
            for (int lane = 0; lane < spreads.width; lane++) {
                Value into = lane < 4 ? Constant.zero(vector) : rows[lane % 4];
                rows[lane % 4] = move(access, Op.LOAD_QUAD, vector, part, lane, into);
            }
            Value[] columns = transpose(rows);
            for (int i = 0; i < 4; i++) {
                words[i][part] = columns[position(access, i)];
            }
        }
        return spreads.ofEach(words, false);
    }

    void store(Access access, Spread[] words) {
        expose(access);
        for (int part = 0; part < spreads.parts; part++) {
            Value[] columns = new Value[4];
            for (int i = 0; i < 4; i++) {
                columns[position(access, i)] = spreads.vector(words[i], part);
            }
            Value[] rows = transpose(columns);
            for (int lane = 0; lane < spreads.width; lane++) {
                move(access, Op.STORE_QUAD, SpecialType.VOID, part, lane, rows[lane % 4]);
            }
        }
    }

    private static int position(Access access, int word) {
        return access.addends[word] - access.addendExtent().lowest();
    }

    private void expose(Access access) {
        if (!access.index.isExact()) {
            serial.expose(access.index);
        }
    }

    private Value move(Access access, Op op, Type type, int part, int lane, Value vector) {
        // A register of four lanes is a quad, which any machine can move.
        boolean whole = spreads.width == 4;
        Op move = !whole ? op : op == Op.LOAD_QUAD ? Op.LOAD_LANES : Op.STORE_LANES;
        Value where = whole ? spreads.vector(spreads.allLanes, part) : Constant.i32(lane / 4);
        Value[] rest = move == Op.LOAD_LANES ? new Value[] {where} : new Value[] {where, vector};
        int index = part * spreads.width + lane;
        int addend = access.addendExtent().lowest();
        return access.index.isExact()
                ? access.at(spreads, move, type, part, access.index.offsets()[index], addend, rest)
                : access.at(spreads, move, type, serial.exposed(index), addend, rest);
    }

    /** Transposes each four lanes of four vectors, by taking alternate lanes twice. */
    private Value[] transpose(Value[] vectors) {
        Value[] rows = vectors;
        for (int round = 0; round < 2; round++) {
            Value[] next = new Value[4];
            for (int i = 0; i < 4; i++) {
                int[] picks = new int[spreads.width];
                for (int lane = 0; lane < picks.length; lane++) {
                    picks[lane] =
                            (lane & 2) / 2 * picks.length + (lane & ~3) + lane % 2 * 2 + i / 2;
                }
                Value[] pair = {rows[i % 2 * 2], rows[i % 2 * 2 + 1]};
                next[i] = Shuffles.assemble(spreads, pair, picks);
            }
            rows = next;
        }
        return rows;
    }
}
