package inga.lanes;

/**
 * How a kernel's lanes map to a machine.
 *
 * @param lanes how many run in lockstep
 * @param width how many 32-bit lanes a register has
 * @param scatters whether the machine has quick gathers and scatters under a mask
 */
public record LaneShape(int lanes, int width, boolean scatters) {
    /** How many registers hold one varying value. Their instructions are interleaved. */
    public int parts() {
        return lanes / width;
    }
}
