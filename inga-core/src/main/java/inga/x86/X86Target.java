package inga.x86;

import inga.ir.Function;
import inga.lanes.Interleaving;
import inga.lanes.LaneShape;
import inga.machine.CpuTarget;
import inga.machine.MachineCode;

import java.util.Set;

/** The x86-64 back ends. */
public enum X86Target implements CpuTarget {
    /** Needs AVX2, FMA, BMI1, BMI2, LZCNT, POPCNT and F16C: the x86-64-v3 level. */
    AVX2(8),
    /** Also needs AVX-512 F, DQ, BW and VL. */
    AVX512(16);

    private final int width;

    X86Target(int width) {
        this.width = width;
    }

    @Override
    public int lanesFor(Function invocation) {
        return width * Interleaving.choose(invocation, 2 * width);
    }

    @Override
    public MachineCode compile(Function kernel, int lanes, Set<Option> options) {
        LaneShape shape = new LaneShape(lanes, width, this == AVX512);
        return new Selection(Selection.lower(kernel, shape, options), this == AVX512, options)
                .compile();
    }
}
