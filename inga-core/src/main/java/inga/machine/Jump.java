package inga.machine;

/** Goes to a block's only successor. Its uses are the values of the successor's parameters. */
public final class Jump extends MachineInst {
    /** What the kernel returns if it finds the stop flag set here, or 0 not to look at the flag. */
    public final int stopCode;

    Jump(int[] args, int stopCode) {
        super(NONE, args);
        this.stopCode = stopCode;
    }
}
