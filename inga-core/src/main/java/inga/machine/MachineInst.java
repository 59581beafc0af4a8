package inga.machine;

/**
 * An instruction as the allocator sees it: the values that it defines and uses, and what it demands
 * of their places. A target extends it with what the encoder needs.
 */
public abstract class MachineInst {
    protected static final int[] NONE = {};

    /** The result, if there is one, and then any temporaries. */
    public final int[] defs;

    public final int[] uses;

    /** The places that the allocator chose. */
    public final Location[] defAt;

    public final Location[] useAt;

    /** A bit for each use that may be in memory. At most one of them will be. */
    protected int memoryUses;

    /** A bit for each use whose register can be the result's. If there are any, one must be. */
    protected int tiedUses;

    /**
     * Whether the defs are written before all uses are read, and so need registers of their own.
     */
    protected boolean writesEarly;

    /** Whether this must run even if nothing uses its defs. */
    protected boolean hasEffect;

    protected MachineInst(int[] defs, int[] uses) {
        this.defs = defs;
        this.uses = uses;
        defAt = new Location[defs.length];
        useAt = new Location[uses.length];
        hasEffect = defs.length == 0;
    }

    /** About how many cycles pass before the result can be used. */
    protected int latency() {
        return 1;
    }

    /** Whether this may read or write memory other than its operands' homes. */
    protected boolean touchesMemory() {
        return true;
    }
}
