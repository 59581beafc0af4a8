package inga.ir;

import inga.types.Type;

import java.util.ArrayList;
import java.util.List;

/** A function in structured SSA form. A {@link Builder} fills it once; after that it is fixed. */
public final class Function {
    private final String name;
    private final Type returnType;
    private final List<Param> params = new ArrayList<>();
    private final Block body = new Block(null, 0);
    private int valueCount;

    /** Declares a function, which can be called before its body is built. */
    public Function(String name, Type returnType, List<? extends Type> paramTypes) {
        this.name = name;
        this.returnType = returnType;
        for (Type type : paramTypes) {
            params.add(new Param(type, newId(), body, null, params.size()));
        }
    }

    /** A new function with this one's name and signature, and no body yet. */
    public Function emptyCopy() {
        List<Type> types = new ArrayList<>();
        for (Param param : params) {
            types.add(param.type());
        }
        return new Function(name, returnType, types);
    }

    public String name() {
        return name;
    }

    public Type returnType() {
        return returnType;
    }

    public List<Param> params() {
        return params;
    }

    public Block body() {
        return body;
    }

    /** A bound on the ids of all definitions, and so a measure of size. */
    public int valueCount() {
        return valueCount;
    }

    /** All instructions in program order, each construct before what it holds. */
    public List<Inst> instructions() {
        List<Inst> all = new ArrayList<>(valueCount);
        collect(body, all);
        return all;
    }

    /** How many operands refer to each definition, by id. */
    public int[] useCounts() {
        int[] counts = new int[valueCount];
        for (Inst inst : instructions()) {
            for (Value arg : inst.args) {
                if (arg instanceof Definition definition) {
                    counts[definition.id()]++;
                }
            }
        }
        return counts;
    }

    private static void collect(Block block, List<Inst> all) {
        for (Inst inst : block.insts()) {
            all.add(inst);
            if (inst instanceof Construct construct) {
                for (Block inner : construct.blocks()) {
                    collect(inner, all);
                }
            }
        }
    }

    int newId() {
        return valueCount++;
    }

    @Override
    public String toString() {
        return name;
    }
}
