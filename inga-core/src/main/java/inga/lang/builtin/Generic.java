package inga.lang.builtin;

import inga.types.MatrixType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

/**
 * One member of a generic family, which turns the types of a table into real ones. A type is a
 * scalar, then perhaps {@code x} and a shape.
 *
 * <ul>
 *   <li>Scalars: as the IR names them; {@code T}, this member's; {@code S} and {@code U}, the
 *       signed and unsigned integer of its width.
 *   <li>Shapes: a digit; {@code N}, one to four components; {@code V}, two to four; {@code Q}, a
 *       square matrix; {@code M}, any matrix; {@code W}, its transpose; {@code C}, its column.
 *   <li>{@code G} is short for {@code TxN}, and {@code V} for {@code TxV}.
 * </ul>
 */
record Generic(ScalarType scalar, int size, int rows) {
    /** For a type with no generic part. */
    static final Generic NONE = new Generic(ScalarType.F32, 1, 1);

    private static final ScalarType[] SCALARS = ScalarType.values();

    Type resolve(String text) {
        if (text.equals("void")) {
            return SpecialType.VOID;
        }
        if (text.equals("G") || text.equals("V")) {
            return VectorType.orScalar(scalar, size);
        }
        int split = text.indexOf('x');
        if (split < 0) {
            return scalar(text);
        }
        ScalarType component = scalar(text.substring(0, split));
        char shape = text.charAt(split + 1);
        return switch (shape) {
            case 'N', 'V' -> VectorType.orScalar(component, size);
            case 'Q' -> MatrixType.of(component, size, size);
            case 'M' -> MatrixType.of(component, size, rows);
            case 'W' -> MatrixType.of(component, rows, size);
            case 'C' -> VectorType.of(component, rows);
            default -> VectorType.of(component, shape - '0');
        };
    }

    private ScalarType scalar(String name) {
        return switch (name) {
            case "T" -> scalar;
            case "S" -> ScalarType.integer(scalar.bits());
            case "U" -> Table.constant(SCALARS, "u" + scalar.bits());
            default -> Table.constant(SCALARS, name);
        };
    }
}
