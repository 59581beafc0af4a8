package inga.interp;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each value a register: a row of words, one for each lane, and for 64 bits the next row too.
 * A register is used again once the instruction, or the construct in the value's own block, that
 * last uses the value is over.
 */
final class Registers {
    private final int lanes;
    private final int[] rows;

    /** By id, the depth of the block that defines a value. */
    private final int[] depths;

    /** By id, the instruction in a value's own block that is or holds its last use. */
    private final @Nullable Inst[] lastUsers;

    private final Map<Long, Integer> constants = new HashMap<>();
    private final List<Integer> free = new ArrayList<>();

    /** The registers that have their second row. */
    private final BitSet wide = new BitSet();

    private int size;

    Registers(Function function, int lanes) {
        this.lanes = lanes;
        rows = new int[function.valueCount()];
        depths = new int[rows.length];
        lastUsers = new Inst[rows.length];
        findLastUsers(function.body(), function.params(), new ArrayList<>());
        assign(function.body(), function.params());
    }

    static boolean isWide(Value value) {
        return value.type() instanceof ScalarType scalar && scalar.bits() == 64;
    }

    /** A value's first row. */
    int of(Value value) {
        int row =
                value instanceof Definition definition
                        ? rows[definition.id()]
                        : constant(((Constant) value).bits());
        if (isWide(value)) {
            wide.set(row);
        }
        return row;
    }

    private int constant(long bits) {
        Integer row = constants.get(bits);
        if (row == null) {
            row = reserve();
            constants.put(bits, row);
        }
        return row;
    }

    /** A register that nothing else uses. */
    int reserve() {
        size += 2;
        return size - 2;
    }

    /** As {@link #reserve}, for 64 bits. */
    int reserveWide() {
        wide.set(size);
        return reserve();
    }

    /** A register file with the constants in place. */
    int[][] newFile() {
        int[][] file = new int[size][];
        int[] unused = {};
        for (int row = 0; row < size; row += 2) {
            file[row] = new int[lanes];
            file[row + 1] = wide.get(row) ? new int[lanes] : unused;
        }
        for (Map.Entry<Long, Integer> constant : constants.entrySet()) {
            long bits = constant.getKey();
            Arrays.fill(file[constant.getValue()], (int) bits);
            Arrays.fill(file[constant.getValue() + 1], (int) (bits >>> 32));
        }
        return file;
    }

    private void findLastUsers(Block block, List<Param> params, List<Inst> path) {
        int depth = path.size();
        for (Param param : params) {
            depths[param.id()] = depth;
        }
        for (Inst inst : block.insts()) {
            path.add(inst);
            depths[inst.id()] = depth;
            for (Value arg : inst.args()) {
                if (arg instanceof Definition definition) {
                    lastUsers[definition.id()] = path.get(depths[definition.id()]);
                }
            }
            if (inst instanceof Construct construct) {
                for (Block inner : construct.blocks()) {
                    findLastUsers(inner, construct.params(), path);
                }
                for (Param result : construct.results()) {
                    depths[result.id()] = depth;
                }
            }
            path.removeLast();
        }
    }

    private void assign(Block block, List<Param> params) {
        Map<Inst, List<Integer>> ending = new HashMap<>();
        for (Param param : params) {
            // The repeat writes a parameter, so it lasts to the end.
            take(param, block.terminator(), ending);
        }
        for (Inst inst : block.insts()) {
            if (inst instanceof Construct construct) {
                for (Param result : construct.results()) {
                    take(result, lastUser(result, inst), ending);
                }
                for (Block inner : construct.blocks()) {
                    assign(inner, construct.params());
                }
            } else if (!inst.op().isTerminator() && inst.op() != Op.STORE) {
                take(inst, lastUser(inst, inst), ending);
            }
            List<Integer> ended = ending.remove(inst);
            if (ended != null) {
                free.addAll(ended);
            }
        }
    }

    private Inst lastUser(Definition value, Inst ifUnused) {
        Inst user = lastUsers[value.id()];
        return user == null ? ifUnused : user;
    }

    private void take(Definition value, Inst until, Map<Inst, List<Integer>> ending) {
        rows[value.id()] = free.isEmpty() ? reserve() : free.removeLast();
        List<Integer> ended = ending.get(until);
        if (ended == null) {
            ended = new ArrayList<>(2);
            ending.put(until, ended);
        }
        ended.add(rows[value.id()]);
    }
}
