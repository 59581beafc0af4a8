package inga.machine;

import inga.source.Refusal;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** A flat control-flow graph of SSA values, each numbered and in one register file. */
public final class MachineFunction {
    /** Keeps every offset within a signed 32-bit displacement. */
    private static final int MAX_FRAME_BYTES = 1 << 30;

    final List<MachineBlock> blocks = new ArrayList<>();
    final List<RegisterFile> files = new ArrayList<>();
    private final List<RegisterFile> fileOf = new ArrayList<>();
    private final List<@Nullable Location> fixedAt = new ArrayList<>();
    private int frameBytes;

    /** Starts a function whose frame has this many bytes in use already. */
    public MachineFunction(int frameBytes) {
        this.frameBytes = frameBytes;
    }

    public List<MachineBlock> blocks() {
        return blocks;
    }

    /** The blocks that need code, in the order to encode them: the main path comes first. */
    public List<MachineBlock> layout() {
        List<MachineBlock> order = new ArrayList<>();
        List<MachineBlock> aside = new ArrayList<>();
        for (MachineBlock block : blocks) {
            if (block.index == 0 || !block.onlyJumps()) {
                (block.outOfLine ? aside : order).add(block);
            }
        }
        order.addAll(aside);
        return order;
    }

    /** Adds a file with the registers that the allocator may use, in order of preference. */
    public RegisterFile addFile(String name, int bytes, int... numbers) {
        RegisterFile file = new RegisterFile(files.size(), name, bytes, numbers, registerCount());
        files.add(file);
        return file;
    }

    /** A value that one instruction or block will define. */
    public int newValue(RegisterFile file) {
        fileOf.add(file);
        fixedAt.add(null);
        return fileOf.size() - 1;
    }

    /** A value without a definition that is in memory all the time, such as a constant. */
    public int fixedValue(Location home) {
        fileOf.add(home.file());
        fixedAt.add(home);
        return fileOf.size() - 1;
    }

    /** Takes room in the frame, and gives its offset. */
    public int reserve(long bytes, int alignment) {
        int offset = frameBytes + alignment - 1 & -alignment;
        if (offset + bytes > MAX_FRAME_BYTES) {
            throw new Refusal(null, "the shader's variables need more than 1 GiB for each thread");
        }
        frameBytes = (int) (offset + bytes);
        return offset;
    }

    public int frameBytes() {
        return frameBytes;
    }

    /** Drops the instructions whose results nothing uses, such as those that selection folded. */
    public void removeDead() {
        boolean[] used = new boolean[valueCount()];
        for (MachineBlock block : blocks.reversed()) {
            List<MachineInst> kept = new ArrayList<>(block.insts.size());
            for (MachineInst inst : block.insts.reversed()) {
                if (inst.hasEffect || used[inst.defs[0]]) {
                    kept.add(inst);
                    for (int value : inst.uses) {
                        used[value] = true;
                    }
                }
            }
            block.insts = new ArrayList<>(kept.reversed());
        }
    }

    int valueCount() {
        return fileOf.size();
    }

    int registerCount() {
        return files.isEmpty() ? 0 : files.getLast().end();
    }

    RegisterFile file(int value) {
        return fileOf.get(value);
    }

    @Nullable Location fixedAt(int value) {
        return fixedAt.get(value);
    }

    boolean isFixed(int value) {
        return fixedAt.get(value) != null;
    }
}
