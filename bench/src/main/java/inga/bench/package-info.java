/** Benchmarks of the public API. */
@NullMarked
package inga.bench;

import org.jspecify.annotations.NullMarked;
