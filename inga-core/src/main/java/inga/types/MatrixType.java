package inga.types;

/** Two to four columns of two to four floating-point rows. Its parts are its columns. */
public final class MatrixType implements Type {
    private static final MatrixType[][] ALL = new MatrixType[ScalarType.values().length][9];

    static {
        for (ScalarType scalar : ScalarType.values()) {
            for (int shape = 0; scalar.isFloat() && shape < 9; shape++) {
                ALL[scalar.ordinal()][shape] =
                        new MatrixType(VectorType.of(scalar, 2 + shape % 3), 2 + shape / 3);
            }
        }
    }

    private final VectorType column;
    private final int columns;

    private MatrixType(VectorType column, int columns) {
        this.column = column;
        this.columns = columns;
    }

    public static MatrixType of(ScalarType scalar, int columns, int rows) {
        if (!scalar.isFloat() || Math.min(columns, rows) < 2 || Math.max(columns, rows) > 4) {
            throw new IllegalArgumentException("no matrix " + scalar + "x" + columns + "x" + rows);
        }
        return ALL[scalar.ordinal()][(columns - 2) * 3 + rows - 2];
    }

    public VectorType column() {
        return column;
    }

    public int columns() {
        return columns;
    }

    public int rows() {
        return column.length();
    }

    @Override
    public int length() {
        return columns;
    }

    @Override
    public VectorType element(int index) {
        return column;
    }

    @Override
    public boolean isPrimitive() {
        return true;
    }

    @Override
    public ScalarType scalar() {
        return column.scalar();
    }

    @Override
    public MatrixType withScalar(ScalarType scalar) {
        return of(scalar, columns, rows());
    }

    @Override
    public int scalarCount() {
        return columns * rows();
    }

    @Override
    public String toString() {
        return scalar() + "x" + columns + "x" + rows();
    }
}
