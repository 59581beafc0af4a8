package inga.machine;

import inga.ir.Function;

import java.util.Set;

/** A CPU back end. It holds no state, so threads may share it. */
public interface CpuTarget {
    /** What a compilation does besides making code. */
    enum Option {
        LISTING,
        /** Validates the IR after each pass and proves the register allocation. */
        CHECK,
        /** Uses as few registers as possible, to test spilling. */
        FORCE_SPILLS,
        /** Follows the calling convention of Windows. */
        WINDOWS
    }

    /** How many lanes suit the code of one invocation best: a power of two, 16 or more. */
    int lanesFor(Function invocation);

    /**
     * Compiles a kernel: low IR with only core ops, no parameters and no result, whose only return
     * is at its end.
     *
     * @param lanes how many lanes the kernel runs in lockstep: 16, 32 or 64, and exactly the
     *     subgroup size if it has a ballot or a shuffle
     */
    MachineCode compile(Function kernel, int lanes, Set<Option> options);
}
