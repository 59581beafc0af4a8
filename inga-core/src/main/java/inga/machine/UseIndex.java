package inga.machine;

import java.util.Arrays;
import java.util.List;

/** For each value, the positions of its uses in ascending order. */
final class UseIndex {
    static final int NEVER = Integer.MAX_VALUE;

    private final int[] starts;
    private final int[] positions;

    UseIndex(int valueCount, List<MachineBlock> blocks) {
        starts = new int[valueCount + 2];
        for (MachineBlock block : blocks) {
            for (MachineInst inst : block.insts) {
                for (int value : inst.uses) {
                    starts[value + 2]++;
                }
            }
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        positions = new int[starts[valueCount + 1]];
        for (MachineBlock block : blocks) {
            int position = block.start;
            for (MachineInst inst : block.insts) {
                position++;
                for (int value : inst.uses) {
                    positions[starts[value + 1]++] = position;
                }
            }
        }
    }

    int count(int value) {
        return starts[value + 1] - starts[value];
    }

    int position(int value, int index) {
        return positions[starts[value] + index];
    }

    /** The first use after a position, or {@link #NEVER}. */
    int after(int value, int position) {
        int end = starts[value + 1];
        int found = Arrays.binarySearch(positions, starts[value], end, position + 1);
        return found >= 0 ? position + 1 : ~found < end ? positions[~found] : NEVER;
    }
}
