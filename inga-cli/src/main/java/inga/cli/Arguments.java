package inga.cli;

import inga.source.Spelling;

import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import org.jspecify.annotations.Nullable;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The words after a command's name. Whatever is malformed is a usage {@link Failure}. */
final class Arguments {
    /** The two halves of {@code NAME=VALUE}. */
    record Pair(String name, String value) {}

    private static final String GLSLC_STAGE = "-fshader-stage=";

    private final CommandLine line;

    Arguments(List<Flag> flags, List<String> words) {
        Options options = new Options();
        List<String> names = new ArrayList<>();
        for (Flag flag : flags) {
            Option.Builder option =
                    flag.isLong()
                            ? Option.builder().longOpt(flag.key())
                            : Option.builder(flag.key());
            options.addOption(option.hasArg(!flag.value().isEmpty()).get());
            names.add(flag.name());
        }
        try {
            line =
                    DefaultParser.builder()
                            .setAllowPartialMatching(false)
                            .setStripLeadingAndTrailingQuotes(false)
                            .get()
                            .parse(options, detach(words));
        } catch (UnrecognizedOptionException e) {
            String name = e.getOption().split("=", 2)[0];
            throw Failure.usage("there is no option " + name + Spelling.hint(name, names));
        } catch (MissingArgumentException e) {
            Option option = e.getOption();
            throw Failure.usage(
                    (option.hasLongOpt() ? "--" : "-") + option.getKey() + " needs a value");
        } catch (ParseException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        }
    }

    boolean has(Flag flag) {
        return line.hasOption(flag.key());
    }

    /** The values of a flag that may be repeated. */
    List<String> all(Flag flag) {
        String[] values = line.getOptionValues(flag.key());
        return values == null ? List.of() : List.of(values);
    }

    /** The last value of a flag, or null. */
    @Nullable String optional(Flag flag) {
        return has(flag) ? all(flag).getLast() : null;
    }

    String required(Flag flag) {
        if (!has(flag)) {
            throw Failure.usage(flag + " is missing");
        }
        return all(flag).getLast();
    }

    /** The values of a flag of the form {@code NAME=VALUE}. */
    List<Pair> pairs(Flag flag) {
        List<Pair> pairs = new ArrayList<>();
        for (String text : all(flag)) {
            int equals = text.indexOf('=');
            if (equals < 1 || equals == text.length() - 1) {
                throw flag.rejects(text, flag.value());
            }
            pairs.add(new Pair(text.substring(0, equals), text.substring(equals + 1)));
        }
        return pairs;
    }

    /** The words that belong to no flag: at least one. */
    List<Path> files() {
        List<Path> files = new ArrayList<>();
        for (String word : line.getArgList()) {
            files.add(path(word));
        }
        if (files.isEmpty()) {
            throw Failure.usage("no file is given");
        }
        return files;
    }

    /** The only such word. */
    Path file() {
        List<Path> files = files();
        if (files.size() > 1) {
            throw Failure.usage("one shader is expected, but '" + files.get(1) + "' follows it");
        }
        return files.getFirst();
    }

    static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw Failure.input("'" + text + "' cannot name a file: " + e.getReason());
        }
    }

    /** A part of a flag's value that must be a whole number in a range. */
    static int integer(Flag flag, String text, int min, int max) {
        String wanted = "whole numbers from " + min + " to " + max;
        try {
            int value = Integer.parseInt(text.strip());
            if (value < min || value > max) {
                throw flag.rejects(text, wanted);
            }
            return value;
        } catch (NumberFormatException e) {
            throw flag.rejects(text, wanted);
        }
    }

    /** A part of a flag's value that must be a number, {@code true} or {@code false}. */
    static double number(Flag flag, String text) {
        try {
            return switch (text.strip()) {
                case "true" -> 1;
                case "false" -> 0;
                default -> Double.parseDouble(text);
            };
        } catch (NumberFormatException e) {
            throw flag.rejects(text, "numbers");
        }
    }

    /** Numbers with commas between them. */
    static double[] numbers(Flag flag, String text) {
        String[] parts = text.split(",", -1);
        double[] numbers = new double[parts.length];
        for (int i = 0; i < parts.length; i++) {
            numbers[i] = number(flag, parts[i]);
        }
        return numbers;
    }

    static double positive(Flag flag, String text) {
        double value = number(flag, text);
        if (!(value > 0 && Double.isFinite(value))) {
            throw flag.rejects(text, "a number above zero");
        }
        return value;
    }

    /** The choice whose {@code toString} is the text, in either case. */
    static <T> T choice(Flag flag, String text, T[] choices) {
        for (T choice : choices) {
            if (String.valueOf(choice).equalsIgnoreCase(text)) {
                return choice;
            }
        }
        throw flag.rejects(text, listOf(choices));
    }

    /** The choices as {@code a, b or c}. */
    static String listOf(Object[] choices) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < choices.length; i++) {
            text.append(i == 0 ? "" : i == choices.length - 1 ? " or " : ", ").append(choices[i]);
        }
        return text.toString().toLowerCase(Locale.ROOT);
    }

    /**
     * Parts {@code -DN=1} and {@code -Idir}, whose values may hold anything, from their flags, and
     * reads glslc's {@code -fshader-stage=} as {@code --stage=}.
     */
    private static String[] detach(List<String> words) {
        List<String> parts = new ArrayList<>();
        for (String word : words) {
            boolean joined = word.length() > 2 && (word.startsWith("-D") || word.startsWith("-I"));
            if (joined) {
                parts.addAll(List.of(word.substring(0, 2), word.substring(2)));
            } else if (word.startsWith(GLSLC_STAGE)) {
                parts.add("--stage=" + word.substring(GLSLC_STAGE.length()));
            } else {
                parts.add(word);
            }
        }
        return parts.toArray(new String[0]);
    }
}
