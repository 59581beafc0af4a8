package inga.types;

/** A reference to a variable or to a part of one, in the high IR. */
public record PointerType(Type pointee) implements Type {
    // Written out because a record's generated methods are slow to link in a cold JVM.
    @Override
    public boolean equals(Object other) {
        return other instanceof PointerType pointer && pointee.equals(pointer.pointee);
    }

    @Override
    public int hashCode() {
        return ~pointee.hashCode();
    }

    @Override
    public String toString() {
        return "*" + pointee;
    }
}
