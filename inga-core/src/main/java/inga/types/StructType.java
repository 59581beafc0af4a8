package inga.types;

import java.util.List;

/** A struct or an interface block. It is identified by its declaration, not by its name. */
public final class StructType implements Type {
    /** One member. Offsets and matrix order belong to a {@link Layout}. */
    public record Member(String name, Type type) {}

    private final String name;
    private final List<Member> members;
    private final int scalarCount;

    public StructType(String name, List<Member> members) {
        this.name = name;
        this.members = List.copyOf(members);
        long count = 0;
        for (Member member : members) {
            count += member.type().scalarCount();
        }
        scalarCount = Math.clamp(count, 0, Integer.MAX_VALUE);
    }

    public String name() {
        return name;
    }

    public List<Member> members() {
        return members;
    }

    /** The position of the member with this name, or -1. */
    public int indexOf(String member) {
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).name().equals(member)) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public int length() {
        return members.size();
    }

    @Override
    public Type element(int index) {
        return members.get(index).type();
    }

    @Override
    public int scalarCount() {
        return scalarCount;
    }

    @Override
    public String toString() {
        return name;
    }
}
