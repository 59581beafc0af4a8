package inga.machine;

/** Where a value is kept: a register, a place in the frame, or a constant beside the code. */
public final class Location {
    /** The kinds of place. */
    public enum Area {
        REGISTER,
        FRAME,
        POOL
    }

    private final Area area;
    private final RegisterFile file;

    /** A spill slot's offset is filled in once all values have been given registers. */
    int number;

    /** Makes a location for values of a file; {@code number} is a register or a byte offset. */
    public Location(Area area, RegisterFile file, int number) {
        this.area = area;
        this.file = file;
        this.number = number;
    }

    public Area area() {
        return area;
    }

    public RegisterFile file() {
        return file;
    }

    /** The register's number in the instruction set, or the byte offset in the area. */
    public int number() {
        return number;
    }

    public boolean isRegister() {
        return area == Area.REGISTER;
    }

    /** Equal for the same place, and for no other. */
    long key() {
        return (long) number << 8 | (isRegister() ? 4 + file.index() : area.ordinal());
    }

    @Override
    public String toString() {
        return isRegister() ? file.name() + number : area + "+" + number;
    }
}
