package inga.cli;

import inga.Effect;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The moments that {@code render} draws: one time, or a range of frames.
 *
 * @param rate frames a second, or zero for one picture at {@code time}
 */
record Frames(int first, int last, double rate, double time) {
    static final Flag TIME = new Flag("--time", "SECONDS", "the value of iTime (default 0)");
    static final Flag RANGE =
            new Flag("--frames", "A..B", "draw frames A to B; %04d in OUT is the frame's number");
    static final Flag RATE = new Flag("--fps", "F", "frames a second (default 60)");
    static final List<Flag> FLAGS = List.of(TIME, RANGE, RATE);

    static Frames of(Arguments arguments) {
        String range = arguments.optional(RANGE);
        String time = arguments.optional(TIME);
        String rate = arguments.optional(RATE);
        if (range == null) {
            if (rate != null) {
                throw Failure.usage(RATE.name() + " needs " + RANGE);
            }
            return new Frames(0, 0, 0, time == null ? 0 : Arguments.number(TIME, time));
        }
        if (time != null) {
            throw Failure.usage(TIME.name() + " cannot go with " + RANGE.name());
        }
        int dots = range.indexOf("..");
        if (dots < 0) {
            throw RANGE.rejects(range, RANGE.value());
        }
        int limit = Integer.MAX_VALUE - 1;
        int first = Arguments.integer(RANGE, range.substring(0, dots), 0, limit);
        int last = Arguments.integer(RANGE, range.substring(dots + 2), first, limit);
        return new Frames(first, last, rate == null ? 60 : Arguments.positive(RATE, rate), 0);
    }

    Effect at(Effect effect, int frame) {
        return rate == 0 ? effect.withTime(time) : effect.withFrame(frame, rate);
    }

    /** Whether each frame gets a file of its own. */
    boolean isNumbered(String output) {
        return !fileOf(output, first).equals(output);
    }

    /** The output's name, with a frame's number for its {@code %d} or {@code %0Nd}. */
    String fileOf(String output, int frame) {
        if (rate == 0) {
            return output;
        }
        Matcher number = Pattern.compile("%(0[1-9])?d").matcher(output);
        return number.find()
                ? number.replaceFirst(String.format(Locale.ROOT, number.group(), frame))
                : output;
    }
}
