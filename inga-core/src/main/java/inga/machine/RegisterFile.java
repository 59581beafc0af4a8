package inga.machine;

/** Registers that can stand in for one another. */
public final class RegisterFile {
    private final int index;
    private final String name;
    private final int bytes;

    /** The registers that the allocator may use, in order of preference. */
    final Location[] registers;

    /** Where this file starts when the registers of all files are counted together. */
    final int first;

    RegisterFile(int index, String name, int bytes, int[] numbers, int first) {
        this.index = index;
        this.name = name;
        this.bytes = bytes;
        this.first = first;
        registers = new Location[numbers.length];
        for (int i = 0; i < numbers.length; i++) {
            registers[i] = new Location(Location.Area.REGISTER, this, numbers[i]);
        }
    }

    int index() {
        return index;
    }

    String name() {
        return name;
    }

    /** The size and alignment of a spill slot. */
    public int bytes() {
        return bytes;
    }

    int end() {
        return first + registers.length;
    }

    /** A register by its number among those of all files. */
    Location register(int id) {
        return registers[id - first];
    }
}
