package inga.machine;

/** A move, load or store that the allocator added. At most one side is in memory. */
public final class Copy extends MachineInst {
    public final Location from;
    public final Location to;

    /** The value that this spills, if the store may be moved to its definition; or else -1. */
    final int spilled;

    Copy(Location from, Location to, int spilled) {
        super(NONE, NONE);
        this.from = from;
        this.to = to;
        this.spilled = spilled;
    }
}
