package inga.types;

import static org.junit.jupiter.api.Assertions.assertEquals;

import inga.testutil.OutsideTool;
import inga.types.Layouts.Placement;
import inga.types.Layouts.Standard;

import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Compares random blocks with the offsets and strides in glslang's SPIR-V. */
class LayoutsAgainstGlslangTest {
    // From the SPIR-V specification.
    private static final int OP_TYPE_ARRAY = 28;
    private static final int OP_TYPE_STRUCT = 30;
    private static final int OP_TYPE_POINTER = 32;
    private static final int OP_VARIABLE = 59;
    private static final int OP_DECORATE = 71;
    private static final int OP_MEMBER_DECORATE = 72;
    private static final int ARRAY_STRIDE = 6;
    private static final int MATRIX_STRIDE = 7;
    private static final int BINDING = 33;
    private static final int OFFSET = 35;

    private static final String PRELUDE =
            """
            #version 460
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            #extension GL_EXT_scalar_block_layout : require
            void main() {}
            """;

    private final Random random = new Random(3);
    private final StringBuilder glsl = new StringBuilder(PRELUDE);
    private int structs;

    /** By id: the types that a type is made of, or a variable's pointer type. */
    private final Map<Integer, List<Integer>> parts = new HashMap<>();

    /** By id, then the member if there is one, then the kind of decoration. */
    private final Map<List<Integer>, Integer> decorations = new HashMap<>();

    private final Map<Integer, Integer> variableByBinding = new HashMap<>();

    @ParameterizedTest
    @EnumSource
    void agrees(Standard standard, @TempDir Path folder) throws Exception {
        OutsideTool glslang = OutsideTool.require("glslangValidator");
        List<Layout> blocks = new ArrayList<>();
        while (blocks.size() < Integer.getInteger("inga.rounds", 200)) {
            blocks.add(randomBlock(standard, blocks.size()));
        }
        Path module = folder.resolve("blocks.spv");
        glslang.run(glsl.toString(), "--stdin", "-V", "-S", "comp", "-o", module.toString());
        read(
                ByteBuffer.wrap(Files.readAllBytes(module))
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asIntBuffer());
        for (int i = 0; i < blocks.size(); i++) {
            int pointer = parts.get(variableByBinding.get(i)).getFirst();
            compare(blocks.get(i), parts.get(pointer).getLast(), null, "block " + i);
        }
    }

    private Layout randomBlock(Standard standard, int binding) {
        StructType block = randomStruct(3);
        List<Placement> placements = new ArrayList<>();
        StringBuilder body = new StringBuilder();
        for (StructType.Member member : block.members()) {
            boolean rowMajor = random.nextBoolean();
            int align = random.nextInt(5) == 0 ? 1 << random.nextInt(8) : 1;
            // Far enough apart for any member, and aligned just as much as it must be.
            long alignment = Layouts.of(member.type(), standard, rowMajor).alignment();
            long offset =
                    random.nextInt(6) == 0
                            ? (placements.size() << 20) + alignment * random.nextInt(9)
                            : Placement.NO_OFFSET;
            placements.add(new Placement(rowMajor, offset, align));
            body.append(
                    "layout(%s%s, align = %d) %s"
                            .formatted(
                                    rowMajor ? "row_major" : "column_major",
                                    offset < 0 ? "" : ", offset = " + offset,
                                    align,
                                    declare(member)));
        }
        glsl.append(
                "layout(%s, binding = %d) buffer B%d { %s } b%d;\n"
                        .formatted(
                                standard.name().toLowerCase(Locale.ROOT),
                                binding,
                                binding,
                                body,
                                binding));
        return Layouts.block(block, standard, placements, false);
    }

    private StructType randomStruct(int depth) {
        Type[] types = new Type[1 + random.nextInt(4)];
        for (int i = 0; i < types.length; i++) {
            types[i] = randomType(depth - 1);
        }
        StructType struct = LayoutsTest.struct("S" + structs++, types);
        glsl.append("struct " + struct.name() + " { ");
        struct.members().forEach(member -> glsl.append(declare(member)));
        glsl.append("};\n");
        return struct;
    }

    private Type randomType(int depth) {
        ScalarType scalar = ScalarType.values()[random.nextInt(ScalarType.F64.ordinal() + 1)];
        return switch (random.nextInt(depth > 0 ? 6 : 3)) {
            case 0 -> scalar;
            case 1 -> VectorType.of(scalar, random.nextInt(2, 5));
            case 2 ->
                    MatrixType.of(
                            scalar.isFloat() ? scalar : ScalarType.F32,
                            random.nextInt(2, 5),
                            random.nextInt(2, 5));
            case 3 -> randomStruct(depth);
            default -> new ArrayType(randomType(depth - 1), random.nextInt(1, 4));
        };
    }

    private static String declare(StructType.Member member) {
        Type type = member.type();
        String name = member.name();
        for (; type instanceof ArrayType; type = type.element(0)) {
            name += "[" + type.length() + "]";
        }
        return spell(type) + " " + name + "; ";
    }

    private static String spell(Type type) {
        return switch (type) {
            case ScalarType s when s != ScalarType.BOOL ->
                    (s.isFloat() ? "float" : s.isSigned() ? "int" : "uint") + s.bits() + "_t";
            case VectorType v ->
                    (v.scalar() == ScalarType.BOOL ? "b" : v.scalar()) + "vec" + v.length();
            case MatrixType m -> m.scalar() + "mat" + m.columns() + "x" + m.rows();
            default -> type.toString();
        };
    }

    private void read(IntBuffer module) {
        module.position(5);
        while (module.hasRemaining()) {
            int header = module.get();
            List<Integer> words = new ArrayList<>();
            while (words.size() + 1 < header >>> 16) {
                words.add(module.get());
            }
            switch (header & 0xFFFF) {
                case OP_TYPE_ARRAY, OP_TYPE_STRUCT, OP_TYPE_POINTER ->
                        parts.put(words.getFirst(), words.subList(1, words.size()));
                case OP_VARIABLE -> parts.put(words.get(1), words);
                case OP_DECORATE, OP_MEMBER_DECORATE -> {
                    decorations.put(words.subList(0, words.size() - 1), words.getLast());
                    if ((header & 0xFFFF) == OP_DECORATE && words.get(1) == BINDING) {
                        variableByBinding.put(words.getLast(), words.getFirst());
                    }
                }
                default -> {}
            }
        }
    }

    private void compare(Layout layout, int id, Integer matrixStride, String path) {
        switch (layout.type()) {
            case StructType struct -> {
                for (int i = 0; i < struct.length(); i++) {
                    String member = path + ".m" + i;
                    assertEquals(
                            (long) decorations.get(List.of(id, i, OFFSET)),
                            layout.offset(i),
                            member);
                    compare(
                            layout.part(i),
                            parts.get(id).get(i),
                            decorations.get(List.of(id, i, MATRIX_STRIDE)),
                            member);
                }
            }
            case ArrayType _ -> {
                assertEquals(
                        (long) decorations.get(List.of(id, ARRAY_STRIDE)), layout.stride(), path);
                compare(layout.part(0), parts.get(id).getFirst(), matrixStride, path + "[]");
            }
            case MatrixType _ ->
                    assertEquals(
                            (long) matrixStride,
                            Math.max(layout.stride(), layout.part(0).stride()),
                            path);
            default -> {}
        }
    }
}
