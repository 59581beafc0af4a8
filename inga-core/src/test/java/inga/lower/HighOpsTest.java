package inga.lower;

import static org.junit.jupiter.api.Assertions.assertEquals;

import inga.ir.Constant;
import inga.ir.Op;
import inga.types.ArrayType;
import inga.types.MatrixType;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** The high ops against values worked out by hand from the GLSL specification's formulas. */
class HighOpsTest {
    /** A row has the op, its operands, and the result; a value is its type and its scalars. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    FRACT | f32x2 -1.25 3 | f32x2 0.75 0
                    FMOD | f32x3 -1 7.5 49, f32x3 3 -2 49 | f32x3 2 -0.5 0
                    FSIGN | f32x4 -3 0 1e-40 NaN | f32x4 -1 0 1 0
                    SSIGN | i32x3 -9 0 9 | i32x3 -1 0 1
                    FCLAMP | f32x3 -1 NaN 9, f32x3 0 1 2, f32x3 5 5 5 | f32x3 0 1 5
                    SCLAMP | i32 -1, i32 2, i32 5 | i32 2
                    UCLAMP | u32 -1, u32 2, u32 5 | u32 5
                    MIX | f32x3 1e10 0.1 2, f32x3 0.1 1e10 6, f32x3 1 0 0.25 | f32x3 0.1 0.1 3
                    STEP | f32x3 1 1 1, f32x3 0.5 1 2 | f32x3 0 1 1
                    SMOOTHSTEP | f32x3 1 1 5, f32x3 5 5 1, f32x3 2 9 4 | f32x3 0.15625 1 0.15625
                    RADIANS | f32 180 | f32 3.14159265
                    DEGREES | f32 3.14159265 | f32 180
                    IS_NAN | f32x2 NaN Infinity | boolx2 1 0
                    IS_INF | f64x3 NaN -Infinity 1e308 | boolx3 0 1 0
                    FREXP_SIGNIFICAND | f32x4 -12 0 0x3p-149 Infinity | f32x4 -0.75 0 0.75 Infinity
                    FREXP_EXPONENT | f32x4 -12 0 0x3p-149 1 | i32x4 4 0 -147 1
                    FREXP_EXPONENT | f64x2 0x1p-1074 0x1p1023 | i32x2 -1073 1024
                    FREXP_EXPONENT | f16x2 0x1p-24 65504 | i32x2 -23 16
                    LDEXP | f32x2 3 1, i16x2 -1 4 | f32x2 1.5 16
                    CONVERT | u32 4294967295 | f32 4294967296
                    CONVERT | i8 -1 | u32 4294967295
                    CONVERT | u8 255 | i64 255
                    CONVERT | f32x2 -0.0 NaN | boolx2 0 1
                    CONVERT | boolx2 0 1 | f64x2 0 1
                    CONVERT | half -2.7 | short -2
                    SHL | i64x2 1 3, u8 40 | i64x2 0x1p40 0x3p40
                    BITFIELD_EXTRACT | i32x2 240 112, i32 4, i32 4 | i32x2 -1 7
                    BITFIELD_EXTRACT | u32 240, i32 4, i32 4 | u32 15
                    BITFIELD_EXTRACT | u32 240, i32 0, i32 32 | u32 240
                    BITFIELD_EXTRACT | i32 -1, i32 32, i32 0 | i32 0
                    BITFIELD_INSERT | u32 4095, u32 18, i32 4, i32 4 | u32 3887
                    BITFIELD_INSERT | u32 5, u32 9, i32 0, i32 32 | u32 9
                    BITFIELD_INSERT | u32 5, u32 9, i32 0, i32 0 | u32 5
                    DFDX | f32 Infinity | f32 0
                    SELECT | boolx2 1 0, f32x2 1 2, f32x2 3 4 | f32x2 1 4
                    SELECT | bool 0, f32x2 1 2, f32x2 3 4 | f32x2 3 4
                    EXTRACT_DYNAMIC | f32x2x2 1 2 3 4, u32 1 | f32x2 3 4
                    EXTRACT_DYNAMIC | f32x2 1 2, i64 0x1p32 | f32 0
                    EQUAL | f32x2 0 1, f32x2 -0.0 1 | bool 1
                    EQUAL | f32x2 NaN 1, f32x2 NaN 1 | bool 0
                    EQUAL | boolx2 0 1, boolx2 0 0 | bool 0
                    ANY | boolx3 0 0 1 | bool 1
                    ALL | boolx3 1 1 0 | bool 0
                    REPACK | f16x2 1 -2 | u32 0xC0003C00p0
                    REPACK | u32 0x04030201p0 | u8x4 1 2 3 4
                    REPACK | u32x2 0 0x3FF80000p0 | f64 1.5
                    REPACK | f64 1.5 | u16x4 0 0 0 0x3FF8p0
                    REPACK | u16x4 1 2 3 4 | u32x2 0x20001p0 0x40003p0
                    REPACK | u32x2 0x20001p0 0x40003p0 | u16x4 1 2 3 4
                    PACK_UNORM | f32x4 -1 0.2 1 9 | u32 0xFFFF3300p0
                    PACK_SNORM | f32x2 -9 0.25 | u32 0x20008001p0
                    UNPACK_UNORM | u32 0xFFFF3300p0 | f32x4 0 0.2 1 1
                    UNPACK_SNORM | u32 0x807F8100p0 | f32x4 0 -1 1 -1
                    MATRIX_MULTIPLY | f32x3x2 1 2 3 4 5 6, f32x3 1 10 100 | f32x2 531 642
                    MATRIX_MULTIPLY | f32x2 1 10, f32x3x2 1 2 3 4 5 6 | f32x3 21 43 65
                    MATRIX_MULTIPLY | f32x3x2 1 2 3 4 5 6, f32x2x3 1 0 1 0 2 0 | f32x2x2 6 8 6 8
                    OUTER_PRODUCT | f32x3 1 2 3, f32x2 1 10 | f32x2x3 1 2 3 10 20 30
                    TRANSPOSE | f32x3x2 1 2 3 4 5 6 | f32x2x3 1 3 5 2 4 6
                    DETERMINANT | f32x3x3 6 1 1 4 -2 5 2 8 7 | f32 -306
                    DETERMINANT | f32x4x4 1 0 2 -1 3 0 0 5 2 1 4 -3 1 0 5 0 | f32 30
                    INVERSE | f32x2x2 1 2 3 4 | f32x2x2 -2 1 1.5 -0.5
                    INVERSE | f32x3x3 1 2 3 0 1 4 5 6 0 | f32x3x3 -24 18 5 20 -15 -4 -5 4 1
                    INVERSE | f32x4x4 1 1 1 -1 1 1 -1 1 1 -1 1 1 -2 2 2 2 | f32x4x4 .25 .25 .25 -.125 .25 .25 -.25 .125 .25 -.25 .25 .125 -.25 .25 .25 .125
                    DOT | f32x3 1 2 3, f32x3 4 5 6 | f32 32
                    DOT | i8x2 -1 100, u8x2 255 200 | i32 19745
                    CROSS | f32x3 1 2 3, f32x3 4 5 6 | f32x3 -3 6 -3
                    LENGTH | f32x2 3 -4 | f32 5
                    LENGTH | f16x2 300 400 | f16 500
                    DETERMINANT | f16x2x2 101 100 102 101 | f16 1
                    LENGTH | f32 -1e30 | f32 1e30
                    DISTANCE | f32x2 4 6, f32x2 1 2 | f32 5
                    NORMALIZE | f32x2 0 -4 | f32x2 0 -1
                    NORMALIZE | f32 -49 | f32 -1
                    FACE_FORWARD | f32x2 1 2, f32x2 1 0, f32x2 0 1 | f32x2 -1 -2
                    FACE_FORWARD | f32x2 1 2, f32x2 1 0, f32x2 -1 1 | f32x2 1 2
                    REFLECT | f32x2 1 -2, f32x2 0 1 | f32x2 1 2
                    REFRACT | f32x2 0 -1, f32x2 0 1, f32 0.5 | f32x2 0 -1
                    REFRACT | f32x2 1 -1, f32x2 0 1, f32 2 | f32x2 2 -1
                    REFRACT | f32x2 1 0, f32x2 0 1, f32 2 | f32x2 0 0
                    """)
    void evaluates(Op op, String operands, String result) {
        Constant expected = parse(result);
        List<Constant> args = Arrays.stream(operands.split(", ")).map(HighOpsTest::parse).toList();
        assertEquals(expected, ConstantFolder.evaluate(op, expected.type(), args));
    }

    @Test
    void opsWithAnImmediate() {
        Constant vector = parse("halfx3 1 2 3");
        Constant swizzled = parse("halfx4 3 1 1 2");
        assertEquals(
                swizzled,
                ConstantFolder.evaluate(
                        Op.SWIZZLE, swizzled.type(), 0b01_00_00_10, List.of(vector)));
        assertEquals(
                parse("halfx3 1 9 3"),
                ConstantFolder.evaluate(
                        Op.INSERT, vector.type(), 1, List.of(vector, parse("half 9"))));
    }

    @Test
    void hugeConstantsCostNothing() {
        Constant huge = Constant.zero(new ArrayType(ScalarType.F32, Integer.MAX_VALUE));
        assertEquals(
                Constant.TRUE,
                ConstantFolder.evaluate(Op.EQUAL, ScalarType.BOOL, List.of(huge, huge)));
    }

    private static Constant parse(String text) {
        Iterator<String> words = List.of(text.split(" ")).iterator();
        List<String> shape = List.of(words.next().split("x"));
        ScalarType scalar = ScalarType.valueOf(shape.getFirst().toUpperCase(Locale.ROOT));
        int[] sizes = shape.stream().skip(1).mapToInt(Integer::parseInt).toArray();
        Type type =
                sizes.length == 2
                        ? MatrixType.of(scalar, sizes[0], sizes[1])
                        : VectorType.orScalar(scalar, sizes.length == 0 ? 1 : sizes[0]);
        return parse(type, words);
    }

    private static Constant parse(Type type, Iterator<String> words) {
        if (type instanceof ScalarType scalar) {
            double number = Double.parseDouble(words.next());
            return scalar.isFloat()
                    ? Constant.ofFloat(type, number)
                    : Constant.of(type, (long) number);
        }
        List<Constant> parts = new ArrayList<>();
        for (int i = 0; i < type.length(); i++) {
            parts.add(parse(type.element(i), words));
        }
        return Constant.composite(type, parts);
    }
}
