/** Inga's compiler, CPU back ends and runtime. */
@SuppressWarnings("module") // inga.testing is built later.
module inga {
    requires transitive java.desktop;
    requires static org.jspecify;

    exports inga;
    exports inga.source to
            inga.testing;
}
