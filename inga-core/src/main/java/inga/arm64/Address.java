package inga.arm64;

/**
 * An address before allocation.
 *
 * @param base a value, {@link Arm64Inst#FRAME} or {@link Arm64Inst#POOL}
 */
record Address(int base, long offset) {
    Address plus(long bytes) {
        return new Address(base, offset + bytes);
    }
}
