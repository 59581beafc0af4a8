package inga.types;

/** Two to four components of a language's vector, or the lanes of one machine register. */
public final class VectorType implements Type {
    private static final int[] LENGTHS = {2, 3, 4, 8, 16};
    private static final VectorType[][] ALL = new VectorType[ScalarType.values().length][17];

    static {
        for (ScalarType scalar : ScalarType.values()) {
            for (int length : LENGTHS) {
                ALL[scalar.ordinal()][length] = new VectorType(scalar, length);
            }
        }
    }

    private final ScalarType scalar;
    private final int length;

    private VectorType(ScalarType scalar, int length) {
        this.scalar = scalar;
        this.length = length;
    }

    public static VectorType of(ScalarType scalar, int length) {
        VectorType type = ALL[scalar.ordinal()][length];
        if (type == null) {
            throw new IllegalArgumentException("no vector of " + length + " components");
        }
        return type;
    }

    /** A vector, or the scalar itself for a length of one. */
    public static Type orScalar(ScalarType scalar, int length) {
        return length == 1 ? scalar : of(scalar, length);
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public ScalarType element(int index) {
        return scalar;
    }

    @Override
    public boolean isPrimitive() {
        return true;
    }

    @Override
    public ScalarType scalar() {
        return scalar;
    }

    @Override
    public VectorType withScalar(ScalarType other) {
        return of(other, length);
    }

    @Override
    public int scalarCount() {
        return length;
    }

    @Override
    public String toString() {
        return scalar + "x" + length;
    }
}
