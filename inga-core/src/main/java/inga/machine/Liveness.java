package inga.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers the instructions, and finds where each value is live and how soon it is needed. It walks
 * from each use up to the definition, so its cost is the size of its answer.
 */
final class Liveness {
    /** Added to a distance for each loop that must end first. */
    static final int LOOP_EXIT = 1 << 22;

    private final MachineFunction code;
    private final UseIndex uses;
    private final UseIndex warmUses;
    private final IntList[] liveIn;
    private final MachineBlock[] blockAt;

    /** Bounds in the numbering on where each value is live. A fixed value starts at 0. */
    final int[] start;

    final int[] end;

    Liveness(MachineFunction code) {
        this.code = code;
        start = new int[code.valueCount()];
        liveIn = new IntList[code.blocks.size()];
        List<MachineBlock> warm = new ArrayList<>();
        int position = 0;
        for (MachineBlock block : code.blocks) {
            position = number(block, position + 1);
            liveIn[block.index] = new IntList();
            if (!block.cold) {
                warm.add(block);
            }
        }
        blockAt = new MachineBlock[position + 1];
        for (MachineBlock block : code.blocks) {
            Arrays.fill(blockAt, block.start, block.end + 1, block);
        }
        uses = new UseIndex(start.length, code.blocks);
        warmUses = warm.size() == code.blocks.size() ? uses : new UseIndex(start.length, warm);
        end = start.clone();
        int[] visited = new int[code.blocks.size()];
        Arrays.fill(visited, -1);
        IntList pending = new IntList();
        for (int value = 0; value < start.length; value++) {
            if (start[value] > 0) {
                trace(value, visited, pending);
            }
        }
    }

    int positionCount() {
        return blockAt.length;
    }

    MachineBlock definingBlock(int value) {
        return blockAt[start[value]];
    }

    /** Whether a value from another block is needed in this one or after it. */
    boolean isLiveIn(int value, MachineBlock block) {
        return liveIn[block.index].containsSorted(value);
    }

    /** Whether a value that is not fixed is needed after a position. */
    boolean isLiveAfter(int value, int position) {
        MachineBlock block = blockAt[position];
        if (end[value] <= position) {
            return false;
        }
        if (end[value] <= block.end || uses.after(value, position) <= block.end) {
            return true;
        }
        for (MachineBlock successor : block.successors) {
            if (isLiveIn(value, successor)) {
                return true;
            }
        }
        return false;
    }

    /** How many instructions run before a value is used again, leaving out cold code. */
    int distance(int value, int position) {
        MachineBlock block = blockAt[position];
        if (block.cold && uses.after(value, position) <= block.end) {
            return uses.after(value, position) - position;
        }
        int next = warmUses.after(value, position);
        int exits = 0;
        for (MachineBlock.Loop loop = block.loop;
                loop != null && next > loop.last.end;
                loop = loop.parent) {
            int top = loop.header.start;
            int again = start[value] < top ? warmUses.after(value, top) : UseIndex.NEVER;
            if (again <= position) {
                return exits * LOOP_EXIT + loop.last.end - position + again - top;
            }
            exits = Math.min(exits + 1, 64);
        }
        return next == UseIndex.NEVER ? 128 * LOOP_EXIT : exits * LOOP_EXIT + next - position;
    }

    private int number(MachineBlock block, int first) {
        int position = first;
        block.start = position;
        for (int param : block.params) {
            start[param] = position;
        }
        for (MachineInst inst : block.insts) {
            position++;
            for (int value : inst.defs) {
                start[value] = position;
            }
        }
        block.end = position;
        return position;
    }

    private void trace(int value, int[] visited, IntList pending) {
        visited[definingBlock(value).index] = value;
        for (int i = 0; i < uses.count(value); i++) {
            int position = uses.position(value, i);
            end[value] = Math.max(end[value], position);
            pending.add(blockAt[position].index);
        }
        while (pending.size() > 0) {
            int index = pending.removeLast();
            if (visited[index] != value) {
                visited[index] = value;
                liveIn[index].add(value);
                for (MachineBlock predecessor : code.blocks.get(index).predecessors) {
                    // Past the terminator, so that a use there does not seem to be the last.
                    end[value] = Math.max(end[value], predecessor.end + 1);
                    pending.add(predecessor.index);
                }
            }
        }
    }
}
