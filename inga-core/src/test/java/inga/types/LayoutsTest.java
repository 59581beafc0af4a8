package inga.types;

import static inga.types.Layouts.Standard.SCALAR;
import static inga.types.Layouts.Standard.STD140;
import static inga.types.Layouts.Standard.STD430;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.F64;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import inga.types.Layouts.Misplaced;
import inga.types.Layouts.Placement;

import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The known traps, with values worked out from section 7.6.2.2 of the OpenGL 4.6 specification. */
class LayoutsTest {
    private static final Type VEC3 = VectorType.of(F32, 3);

    static StructType struct(String name, Type... types) {
        List<StructType.Member> members = new ArrayList<>();
        for (Type type : types) {
            members.add(new StructType.Member("m" + members.size(), type));
        }
        return new StructType(name, members);
    }

    @Test
    void aFloatFillsTheGapAfterAVec3() {
        StructType type = struct("S", F32, VEC3, F32);
        assertEquals(List.of(0L, 16L, 28L), Layouts.of(type, STD140, false).offsets());
        assertEquals(List.of(0L, 4L, 16L), Layouts.of(type, SCALAR, false).offsets());
    }

    @Test
    void matrixColumnsArePadded() {
        assertEquals(48, Layouts.of(MatrixType.of(F32, 3, 3), STD430, false).size());
        assertEquals(16, Layouts.of(MatrixType.of(F32, 2, 2), STD140, false).stride());
        assertEquals(8, Layouts.of(MatrixType.of(F32, 2, 2), STD430, false).stride());
        assertEquals(32, Layouts.of(MatrixType.of(F64, 4, 4), STD140, false).stride());
    }

    @Test
    void aRowMajorColumnStepsByRows() {
        Layout matrix = Layouts.of(struct("S", MatrixType.of(F32, 2, 3)), STD430, true).part(0);
        assertEquals(24, matrix.size());
        assertEquals(20, matrix.offset(1) + matrix.part(1).offset(2));
    }

    @Test
    void arraysOfArraysPadEachElement() {
        Type type = new ArrayType(new ArrayType(F32, 3), 2);
        assertEquals(48, Layouts.of(type, STD140, false).stride());
        assertEquals(12, Layouts.of(type, STD430, false).stride());
    }

    @Test
    void structsOfOneNameAreLaidOutApart() {
        StructType type = struct("B", F32, struct("S", F32), struct("S", VEC3), F32);
        assertEquals(List.of(0L, 16L, 32L, 48L), Layouts.of(type, STD140, false).offsets());
        assertEquals(List.of(0L, 4L, 16L, 32L), Layouts.of(type, STD430, false).offsets());
    }

    @Test
    void aBlockEndsWithItsFixedPart() {
        assertEquals(20, place(false, struct("B", VEC3, F32, F32), -1, -1, -1).size());
        assertEquals(16, place(false, struct("B", F32, new ArrayType(VEC3, 0)), -1, -1).size());
    }

    @Test
    void offsetsAreChecked() {
        StructType type = struct("B", F32, VEC3);
        assertEquals(36, place(true, type, 32, 0).size());
        assertEquals(
                "the offset 0 of 'm1' lies before the end of the member before it",
                assertThrows(Misplaced.class, () -> place(false, type, 32, 0)).getMessage());
        assertEquals(
                "the offset 0 of 'm1' makes it overlap 'm0'",
                assertThrows(Misplaced.class, () -> place(true, type, 8, 0)).getMessage());
        assertEquals(
                "the offset 4 of 'm1' is not a multiple of its alignment, 16",
                assertThrows(Misplaced.class, () -> place(true, type, 0, 4)).getMessage());
    }

    @Test
    void hugeTypesSaturate() {
        Type type = F32;
        for (int i = 0; i < 100; i++) {
            type = struct("S", type, new ArrayType(type, 1 << 30));
        }
        assertEquals(Layouts.MAX_SIZE, Layouts.of(type, STD430, false).size());
    }

    private static Layout place(boolean anyOrder, StructType block, long... offsets) {
        var placements = Arrays.stream(offsets).mapToObj(offset -> new Placement(false, offset, 1));
        return Layouts.block(block, STD430, placements.toList(), anyOrder);
    }
}
