package inga.testing;

import inga.source.Refusal;
import inga.source.Span;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Reads the STRUCT and BUFFER commands. */
final class BufferReader {
    private static final int ALIGNMENT = 64;

    private record Member(Span type, long offset) {}

    /** A struct laid out both ways. Offsets that suit std430 may be too close for std140. */
    private record Struct(DataType std430, Supplier<DataType> std140) {}

    private final Words words;
    private final ScriptFiles files;
    private final Arena arena;
    private final Names<Struct> structs = new Names<>("data type");
    private long allocated;

    BufferReader(Words words, ScriptFiles files, Arena arena) {
        this.words = words;
        this.files = files;
        this.arena = arena;
    }

    void struct(Span command) {
        Span name = words.next("a name");
        long stride = words.accept("STRIDE") ? words.count("the stride") : -1;
        words.endCommand();
        List<Member> members = new ArrayList<>();
        while (words.inBlock(command)) {
            Span type = words.next("a data type");
            words.next("the member's name");
            long offset = words.accept("OFFSET") ? words.count("the offset") : -1;
            if (words.at("ARRAY_STRIDE") || words.at("MATRIX_STRIDE")) {
                throw ScriptReader.unsupported(words.peek(), words.peek().text());
            }
            words.endCommand();
            members.add(new Member(type, offset));
        }
        structs.declare(
                name,
                new Struct(layOut(name, members, stride, false), std140(name, members, stride)));
    }

    private Supplier<DataType> std140(Span name, List<Member> members, long stride) {
        try {
            DataType type = layOut(name, members, stride, true);
            return () -> type;
        } catch (Refusal onlyIfUsed) {
            return () -> {
                throw onlyIfUsed;
            };
        }
    }

    private DataType layOut(Span name, List<Member> members, long stride, boolean std140) {
        DataType struct = DataType.emptyStruct(std140);
        for (Member member : members) {
            struct = struct.plus(type(member.type, std140), member.offset, member.type);
        }
        return struct.closed(stride, name);
    }

    private DataType type(Span name, boolean std140) {
        DataType builtIn = DataType.builtIn(name.text(), std140);
        if (builtIn != null) {
            return builtIn;
        }
        Struct struct = structs.find(name);
        return std140 ? struct.std140.get() : struct.std430;
    }

    /** Reads what follows a buffer's name. */
    Buffer buffer(Span name) {
        if (words.at("FORMAT")) {
            throw ScriptReader.unsupported(words.peek(), "an image buffer");
        }
        words.expect("DATA_TYPE");
        Span typeName = words.next("a data type");
        boolean std140 = !words.accept("STD430") && words.accept("STD140");
        DataType type = type(typeName, std140);
        Span keyword = words.peek();
        long items;
        switch (words.expect("DATA", "SIZE", "WIDTH", "FILE")) {
            case "DATA" -> {
                return listed(name, type, words, keyword, true);
            }
            case "FILE" -> {
                return fromFile(name, type);
            }
            case "SIZE" -> items = words.natural("the size", AmberScript.MAX_BUFFER_BYTES);
            default -> {
                items = words.count("the width");
                words.expect("HEIGHT");
                items *= words.count("the height");
            }
        }
        return sized(name, type, items);
    }

    private Buffer sized(Span name, DataType type, long items) {
        Span keyword = words.peek();
        return switch (words.expect("FILL", "SERIES_FROM", "FILE", "DATA")) {
            case "FILL" -> generated(name, type, items, fill(type));
            case "SERIES_FROM" -> generated(name, type, items, series(type, keyword));
            case "FILE" -> fromFile(name, type);
            default -> listed(name, type, words, keyword, true);
        };
    }

    private LongUnaryOperator fill(DataType type) {
        Span value = words.next("a value");
        long[] item =
                type.slots().stream().mapToLong(slot -> slot.scalar().parseData(value)).toArray();
        return index -> item[(int) (index % item.length)];
    }

    private LongUnaryOperator series(DataType type, Span keyword) {
        if (type.slots().size() > 1) {
            throw new Refusal(keyword, "SERIES_FROM needs a buffer of scalars");
        }
        Scalar scalar = type.scalar(0);
        Span start = words.next("the first value");
        words.expect("INC_BY");
        Span step = words.next("the step");
        if (scalar.isFloat()) {
            double first = Scalar.real(start);
            double increment = Scalar.real(step);
            return index -> scalar.toData(first + (double) index * increment);
        }
        long first = scalar.parse(start);
        long increment = scalar.parse(step);
        return index -> first + index * increment;
    }

    private Buffer fromFile(Span name, DataType type) {
        if (words.at("PNG")) {
            throw ScriptReader.unsupported(words.peek(), "an image file");
        }
        boolean text = words.expect("TEXT", "BINARY").equals("TEXT");
        Span file = words.next("a file name");
        if (text) {
            return listed(name, type, new Words(files.text(file)), file, false);
        }
        byte[] bytes = files.bytes(file);
        if (bytes.length % type.stride() != 0) {
            throw new Refusal(
                    file,
                    "the file's "
                            + bytes.length
                            + " bytes are not whole items of "
                            + type.stride());
        }
        Buffer buffer = allocate(name, type, bytes.length / type.stride());
        buffer.memory().copyFrom(MemorySegment.ofArray(bytes));
        return buffer;
    }

    /** Reads values up to END, or else to the end of the text. */
    private Buffer listed(Span name, DataType type, Words list, Span opener, boolean untilEnd) {
        LongStream.Builder values = LongStream.builder();
        int count = 0;
        while (untilEnd ? list.inBlock(opener) : list.skipLines()) {
            values.add(type.scalar(count++).parseData(list.next("a value")));
        }
        int perItem = type.slots().size();
        if (count % perItem != 0) {
            throw new Refusal(
                    opener, count + " values are not whole items of " + perItem + " each");
        }
        long[] all = values.build().toArray();
        return generated(name, type, count / perItem, index -> all[(int) index]);
    }

    private Buffer generated(Span name, DataType type, long items, LongUnaryOperator values) {
        Buffer buffer = allocate(name, type, items);
        for (long i = 0, count = buffer.count(); i < count; i++) {
            buffer.set(i, values.applyAsLong(i));
        }
        return buffer;
    }

    private Buffer allocate(Span name, DataType type, long items) {
        if (items > (AmberScript.MAX_BUFFER_BYTES - allocated) / type.stride()) {
            throw new Refusal(
                    name,
                    "a script's buffers may hold at most "
                            + AmberScript.MAX_BUFFER_BYTES
                            + " bytes");
        }
        allocated += items * type.stride();
        return new Buffer(name.text(), type, arena.allocate(items * type.stride(), ALIGNMENT));
    }
}
