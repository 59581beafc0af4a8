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

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each value a register with a slot for each lane. A register is used again once the
 * instruction, or the construct in the value's own block, that last uses the value is over.
 */
final class Registers {
    private final int lanes;
    private final int[] offsets;

    /** By id, the depth of the block that defines a value. */
    private final int[] depths;

    /** By id, the instruction in a value's own block that is or holds its last use. */
    private final @Nullable Inst[] lastUsers;

    private final Map<Long, Integer> constants = new HashMap<>();
    private final List<Integer> free = new ArrayList<>();
    private int size;

    Registers(Function function, int lanes) {
        this.lanes = lanes;
        offsets = new int[function.valueCount()];
        depths = new int[offsets.length];
        lastUsers = new Inst[offsets.length];
        findLastUsers(function.body(), function.params(), new ArrayList<>());
        assign(function.body(), function.params());
    }

    /** The offset of a value's first lane. */
    int of(Value value) {
        if (value instanceof Definition definition) {
            return offsets[definition.id()];
        }
        Long bits = ((Constant) value).bits();
        Integer offset = constants.get(bits);
        if (offset == null) {
            offset = reserve();
            constants.put(bits, offset);
        }
        return offset;
    }

    /** A register that nothing else uses. */
    int reserve() {
        size += lanes;
        return size - lanes;
    }

    /** A register file with the constants in place. */
    long[] newFile() {
        long[] file = new long[size];
        for (Map.Entry<Long, Integer> constant : constants.entrySet()) {
            Arrays.fill(file, constant.getValue(), constant.getValue() + lanes, constant.getKey());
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
        offsets[value.id()] = free.isEmpty() ? reserve() : free.removeLast();
        List<Integer> ended = ending.get(until);
        if (ended == null) {
            ended = new ArrayList<>(2);
            ending.put(until, ended);
        }
        ended.add(offsets[value.id()]);
    }
}
