package inga.x86;

import inga.ir.Function;
import inga.machine.CpuTarget;
import inga.machine.MachineCode;

import java.util.Set;

/** The x86-64 back ends. */
public enum X86Target implements CpuTarget {
    /** Needs AVX2, FMA, BMI1, BMI2, LZCNT, POPCNT and F16C: the x86-64-v3 level. */
    AVX2,
    /** Also needs AVX-512 F, DQ, BW and VL. */
    AVX512;

    @Override
    public int lanesFor(Function invocation) {
        return this == AVX2 ? 16 : 32;
    }

    @Override
    public MachineCode compile(Function kernel, int lanes, Set<Option> options) {
        throw new UnsupportedOperationException(name());
    }
}
