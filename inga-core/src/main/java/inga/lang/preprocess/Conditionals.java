package inga.lang.preprocess;

import inga.lang.syntax.Token;
import inga.source.Diagnostics;

import java.util.ArrayList;
import java.util.List;

/** The {@code #if} groups that are open in one file. */
final class Conditionals {
    private enum State {
        /** No arm has been taken so far. */
        SEEKING,
        TAKING,
        /** An earlier arm was taken. */
        DONE,
        /** The whole group lies in skipped text. */
        IGNORED
    }

    private static final class Group {
        final Token opener;
        State state;
        boolean sawElse;

        Group(Token opener, State state) {
            this.opener = opener;
            this.state = state;
        }
    }

    private final List<Group> groups = new ArrayList<>();

    boolean skipping() {
        return !groups.isEmpty() && groups.getLast().state != State.TAKING;
    }

    /** Starts a group, and returns whether its first condition matters. */
    boolean open(Token directive) {
        boolean matters = !skipping();
        groups.add(new Group(directive, matters ? State.SEEKING : State.IGNORED));
        return matters;
    }

    /** Starts an {@code #elif} or {@code #else} arm, and returns whether it may be taken. */
    boolean nextArm(Token directive) {
        Group group = innermost(directive);
        if (group.state == State.TAKING) {
            group.state = State.DONE;
        }
        if (group.sawElse) {
            throw new Malformed(directive, "#" + directive.text() + " cannot follow #else");
        }
        group.sawElse = directive.is("else");
        return group.state == State.SEEKING;
    }

    void takeIf(boolean condition) {
        if (condition) {
            groups.getLast().state = State.TAKING;
        }
    }

    /** Whether the innermost group lies in skipped text, where little is checked. */
    boolean ignored(Token directive) {
        return innermost(directive).state == State.IGNORED;
    }

    void close() {
        groups.removeLast();
    }

    void reportUnclosed(Diagnostics diagnostics) {
        for (Group group : groups) {
            diagnostics.error(
                    group.opener.span(), "this #" + group.opener.text() + " has no #endif");
        }
        groups.clear();
    }

    private Group innermost(Token directive) {
        if (groups.isEmpty()) {
            throw new Malformed(directive, "#" + directive.text() + " has no #if before it");
        }
        return groups.getLast();
    }
}
