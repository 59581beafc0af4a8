package inga.types;

/** An array. Its stride is not part of the type but of a {@link Layout}. */
public record ArrayType(Type element, int length) implements Type {
    /** The length of an array whose size is not stated, such as the last member of a buffer. */
    public static final int UNSIZED = 0;

    public boolean isUnsized() {
        return length == UNSIZED;
    }

    @Override
    public Type element(int index) {
        return element;
    }

    @Override
    public int scalarCount() {
        return Math.clamp((long) length * element.scalarCount(), 0, Integer.MAX_VALUE);
    }

    // Written out because a record's generated methods are slow to link in a cold JVM.
    @Override
    public boolean equals(Object other) {
        return other instanceof ArrayType array
                && length == array.length
                && element.equals(array.element);
    }

    @Override
    public int hashCode() {
        return element.hashCode() * 31 + length;
    }

    @Override
    public String toString() {
        return "[" + (isUnsized() ? "?" : length) + " x " + element + "]";
    }
}
