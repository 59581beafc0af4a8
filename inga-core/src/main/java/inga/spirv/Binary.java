package inga.spirv;

import inga.source.Refusal;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A module as words: a header, then instructions. Damage is reported by a {@link Refusal}. */
public final class Binary {
    public static final int MAGIC = 0x0723_0203;
    public static final int HEADER_WORDS = 5;

    /** The specification's limit on the bound of ids. */
    public static final int MAX_BOUND = 0x3F_FFFF;

    /** The newest version is 1 and this. */
    public static final int NEWEST_MINOR = 6;

    private final String name;
    private final int[] words;

    /** For a module from assembly text, the place of the instruction at each word offset. */
    private final Span @Nullable [] places;

    /** Takes over {@code words}, header included. */
    public Binary(String name, int[] words) {
        this(name, words, null);
    }

    Binary(String name, int[] words, Span @Nullable [] places) {
        this.name = name;
        this.words = words;
        this.places = places;
        if (words.length == 0 || words[0] != MAGIC) {
            throw fault(0, "this is not SPIR-V: the magic number is missing");
        }
        if (words.length < HEADER_WORDS) {
            throw fault(words.length, "the module ends inside its header");
        }
        if ((version() & ~0xFF00) != version(0) || version() > version(NEWEST_MINOR)) {
            String found = (version() >>> 16) + "." + (version() >> 8 & 0xFF);
            throw fault(1, "SPIR-V " + found + " is not supported, only 1.0 to 1." + NEWEST_MINOR);
        }
        if (bound() <= 0 || bound() > MAX_BOUND) {
            throw fault(3, "the bound of ids must be from 1 to " + MAX_BOUND);
        }
    }

    /** Reads a module in either byte order. */
    public static Binary decode(String name, byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        if (bytes.length >= Integer.BYTES && buffer.getInt(0) != MAGIC) {
            buffer.order(ByteOrder.LITTLE_ENDIAN);
        }
        int[] words = new int[bytes.length / Integer.BYTES];
        buffer.asIntBuffer().get(words);
        Binary binary = new Binary(name, words);
        if (bytes.length % Integer.BYTES != 0) {
            throw binary.fault(words.length, "the module ends inside a word");
        }
        return binary;
    }

    /** The header's word for SPIR-V 1.{@code minor}. */
    public static int version(int minor) {
        return 1 << 16 | minor << 8;
    }

    public int version() {
        return words[1];
    }

    public String name() {
        return name;
    }

    public int generator() {
        return words[2];
    }

    /** Every id is below this. */
    public int bound() {
        return words[3];
    }

    public int[] words() {
        return words.clone();
    }

    /** The module in little-endian order. */
    public byte[] bytes() {
        ByteBuffer buffer = ByteBuffer.allocate(words.length * Integer.BYTES);
        buffer.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(words);
        return buffer.array();
    }

    public List<Instruction> instructions() {
        List<Instruction> all = new ArrayList<>(words.length / 4);
        for (int at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
            int length = words[at] >>> 16;
            if (length == 0) {
                throw fault(at, "an instruction has a word count of 0");
            }
            if (length > words.length - at) {
                throw fault(at, "the module ends inside an instruction");
            }
            all.add(new Instruction(this, words, at));
        }
        return all;
    }

    /** Where the instruction at a word offset is in the assembly text, if there is one. */
    public @Nullable Span place(int offset) {
        return places == null || offset >= places.length ? null : places[offset];
    }

    /** An error at a word offset, or about the whole module if that is negative. */
    public Refusal fault(int offset, String message) {
        Span place = offset < 0 ? null : place(offset);
        if (place != null) {
            return new Refusal(place, message);
        }
        return new Refusal(null, offset < 0 ? message : "word " + offset + ": " + message);
    }
}
