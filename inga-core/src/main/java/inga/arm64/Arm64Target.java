package inga.arm64;

import inga.ir.Function;
import inga.lanes.LaneShape;
import inga.machine.CpuTarget;
import inga.machine.MachineCode;

import java.util.Set;

/** The AArch64 back end. Its calls are the same on every system. */
public enum Arm64Target implements CpuTarget {
    /** Needs nothing beyond ARMv8.0. */
    NEON;

    @Override
    public int lanesFor(Function invocation) {
        return 4 * Selection.WIDTH;
    }

    @Override
    public MachineCode compile(Function kernel, int lanes, Set<Option> options) {
        LaneShape shape = new LaneShape(lanes, Selection.WIDTH, false);
        return new Selection(Selection.lower(kernel, shape, options), options).compile();
    }
}
