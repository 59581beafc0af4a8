package inga.types;

/**
 * A type of the languages and of the IR. Compare types with {@code equals}; scalars, vectors,
 * matrices and structs are unique, so {@code ==} works for them too.
 */
public sealed interface Type
        permits ScalarType,
                VectorType,
                MatrixType,
                ArrayType,
                StructType,
                PointerType,
                OpaqueType,
                SpecialType {

    /** The number of direct parts: components, columns, elements or members. */
    default int length() {
        return 0;
    }

    /** The type of a direct part. */
    default Type element(int index) {
        throw new IllegalStateException(this + " has no parts");
    }

    /** Whether this is a scalar, a vector or a matrix. */
    default boolean isPrimitive() {
        return false;
    }

    /** The component type of a scalar, a vector or a matrix. */
    default ScalarType scalar() {
        throw new IllegalStateException(this + " has no component type");
    }

    /** The same shape with another component type. */
    default Type withScalar(ScalarType scalar) {
        throw new IllegalStateException(this + " has no component type");
    }

    /** The number of scalars in all parts, saturating at {@code Integer.MAX_VALUE}. */
    default int scalarCount() {
        return 0;
    }
}
