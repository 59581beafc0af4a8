package inga.kernel.compute;

import inga.ir.Global;
import inga.kernel.Member;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.StructType;

import java.util.ArrayList;
import java.util.List;

/** A place for one buffer. All blocks or counters that name the same binding share it. */
public final class Port {
    /** What the buffer holds. In OpenGL, each kind numbers its bindings by itself. */
    public enum Kind {
        STORAGE("storage block"),
        UNIFORM("uniform block"),
        COUNTERS("atomic counter"),
        PUSH_CONSTANTS("push constant block");

        private final String noun;

        Kind(String noun) {
            this.noun = noun;
        }
    }

    public final Kind kind;
    public final int set;
    public final int binding;

    /** The position in an array of blocks; otherwise zero. */
    public final int element;

    /** The slot among the kernel's buffers. */
    public final int slot;

    /** The first declaration. */
    public final Global global;

    private final List<String> names = new ArrayList<>();
    private final List<Member> members = new ArrayList<>();
    private long fixedBytes;
    private long arrayStart;
    private long arrayStride;

    Port(Kind kind, Global global, int element, int slot) {
        this.kind = kind;
        this.global = global;
        this.element = element;
        this.slot = slot;
        set = Math.max(global.set, 0);
        binding = Math.max(global.binding, 0);
    }

    /**
     * The names of the blocks, of their instances or of the counters; the first is the main one.
     */
    public List<String> names() {
        return names;
    }

    public List<Member> members() {
        return members;
    }

    /** Whether its members can be set like loose uniforms. */
    public boolean isUniform() {
        return kind == Kind.UNIFORM || kind == Kind.PUSH_CONSTANTS;
    }

    /** The size without the elements of an unsized array. */
    public long fixedBytes() {
        return fixedBytes;
    }

    /** The size with a number of elements in the unsized array. */
    public long bytesWith(long elements) {
        return Math.max(fixedBytes, arrayStart + Math.multiplyExact(elements, arrayStride));
    }

    /** Adds a block, whose name and instance name end in its subscripts, if it has any. */
    void addBlock(String name, String instance, Layout layout) {
        names.add(name);
        if (!instance.isEmpty()) {
            names.add(instance);
        }
        members.addAll(Member.of(instance.isEmpty() ? "" : instance + ".", layout, 0));
        fixedBytes = Math.max(fixedBytes, extent(layout));
        Member last = members.getLast();
        if (last.type() instanceof ArrayType array && array.isUnsized() && arrayStride == 0) {
            arrayStart = last.offset();
            arrayStride = last.layout().stride();
        }
    }

    void addCounters(Member counters) {
        names.add(counters.name());
        members.add(counters);
        fixedBytes = Math.max(fixedBytes, counters.offset() + counters.layout().size());
    }

    /** Where the last scalar of a value ends. A buffer need not have the padding after it. */
    public static long extent(Layout layout) {
        int length = layout.type().length();
        if (length == 0) {
            return layout.type() instanceof ArrayType ? 0 : layout.size();
        }
        long end = 0;
        for (int i = layout.type() instanceof StructType ? 0 : length - 1; i < length; i++) {
            end = Math.max(end, layout.offset(i) + extent(layout.part(i)));
        }
        return end;
    }

    /** How a message refers to a binding. */
    public static String place(int set, int binding, int element) {
        return (set == 0 ? "" : "set " + set + ", ")
                + ("binding " + binding)
                + (element == 0 ? "" : ", element " + element);
    }

    /** How a message refers to this. */
    @Override
    public String toString() {
        String name = "the " + kind.noun + " '" + names.getFirst() + "'";
        return kind == Kind.PUSH_CONSTANTS
                ? name
                : name + " (" + place(set, binding, element) + ")";
    }
}
