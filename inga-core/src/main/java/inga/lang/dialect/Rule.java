package inga.lang.dialect;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The notation in which every table says which dialects have something: alternatives parted by
 * spaces, each one or more terms joined by {@code &}. A term is
 *
 * <ul>
 *   <li>a first version, or a first and a last: {@code gl130}, {@code es100-100}, {@code sk300};
 *   <li>an extension that is turned on, without its {@code GL_};
 *   <li>a {@link Dialect.Allowance}: {@code opengl}, {@code vulkan}, {@code web} or {@code toy}.
 * </ul>
 */
final class Rule {
    private Rule() {}

    static boolean holds(String rule, Dialect dialect) {
        for (String alternative : rule.split(" ", 0)) {
            boolean holds = true;
            for (String term : alternative.split("&", 0)) {
                holds &= isVersion(term, dialect) ? covers(term, dialect) : dialect.meets(term);
            }
            if (holds) {
                return true;
            }
        }
        return false;
    }

    /** The later version and the extensions that would make the rule hold; null if none would. */
    static @Nullable String remedy(String rule, Dialect dialect) {
        Set<String> ways = new LinkedHashSet<>();
        for (String alternative : rule.split(" ", 0)) {
            String term = alternative.split("&", 0)[0];
            String extension = dialect.extensionFor(term);
            if (extension != null && !dialect.meets(term)) {
                ways.add("#extension " + extension);
            } else if (isVersion(term, dialect) && first(term) > dialect.version()) {
                ways.add(dialect.directive(first(term)));
            }
        }
        return ways.isEmpty() ? null : String.join(" or ", ways);
    }

    private static boolean isVersion(String term, Dialect dialect) {
        return term.startsWith(dialect.family().prefix);
    }

    private static boolean covers(String term, Dialect dialect) {
        int last = term.length() > 5 ? Integer.parseInt(term, 6, 9, 10) : Integer.MAX_VALUE;
        return first(term) <= dialect.version() && dialect.version() <= last;
    }

    private static int first(String term) {
        return Integer.parseInt(term, 2, 5, 10);
    }
}
