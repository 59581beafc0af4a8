package inga.x86;

import inga.ir.Function;
import inga.ir.Op;
import inga.lanes.LaneShape;
import inga.lanes.LowerToLanes;
import inga.machine.AllocationChecker;
import inga.machine.Allocator;
import inga.machine.CpuTarget;
import inga.machine.MachineCode;
import inga.machine.Scheduler;
import inga.opt.PassRunner;

import java.nio.ByteBuffer;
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
        return Integer.getInteger("lanes", 2 * width);
    }

    @Override
    public MachineCode compile(Function kernel, int lanes, Set<Option> options) {
        boolean check = options.contains(Option.CHECK);
        Function lowered = LowerToLanes.run(kernel, new LaneShape(lanes, width, this == AVX512));
        (check ? PassRunner.CHECKING : PassRunner.OFF)
                .after("lower to lanes", lowered, Op.Level.LANES);
        Selection selection =
                new Selection(lowered, this == AVX512, options.contains(Option.FORCE_SPILLS));
        selection.run();
        Scheduler.run(selection.code);
        Allocator.run(selection.code);
        if (check) {
            AllocationChecker.check(selection.code);
        }
        Listing listing = options.contains(Option.LISTING) ? new Listing(4 * width) : null;
        ByteBuffer bytes = new Encoder(selection, listing).run();
        return new MachineCode(
                bytes,
                selection.code.frameBytes(),
                selection.loops(),
                listing == null ? "" : listing.toString());
    }
}
