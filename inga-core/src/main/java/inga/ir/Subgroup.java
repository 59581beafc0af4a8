package inga.ir;

import org.jspecify.annotations.Nullable;

/**
 * Which operation a {@code subgroup} instruction is. Operands and results are those of the function
 * of GL_KHR_shader_subgroup with the same name, less the cluster size.
 *
 * @param combine the component-wise op of a reduction or a scan
 * @param cluster the cluster size of a reduction or a rotation, or 0 for the whole subgroup
 */
public record Subgroup(Kind kind, @Nullable Op combine, int cluster) {
    /** The number of invocations in a subgroup, on every CPU back end. */
    public static final int SIZE = 16;

    /** The operations. */
    public enum Kind {
        ELECT,
        ALL,
        ANY,
        ALL_EQUAL,
        BROADCAST,
        BROADCAST_FIRST,
        BALLOT,
        INVERSE_BALLOT,
        BALLOT_BIT_EXTRACT,
        BALLOT_BIT_COUNT,
        BALLOT_INCLUSIVE_BIT_COUNT,
        BALLOT_EXCLUSIVE_BIT_COUNT,
        BALLOT_FIND_LSB,
        BALLOT_FIND_MSB,
        SHUFFLE,
        SHUFFLE_XOR,
        SHUFFLE_UP,
        SHUFFLE_DOWN,
        ROTATE,
        REDUCE,
        INCLUSIVE_SCAN,
        EXCLUSIVE_SCAN,
        QUAD_BROADCAST,
        QUAD_SWAP_HORIZONTAL,
        QUAD_SWAP_VERTICAL,
        QUAD_SWAP_DIAGONAL
    }
}
