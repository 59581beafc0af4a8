/** Runs public test suites against Inga. */
@NullMarked
package inga.conformance;

import org.jspecify.annotations.NullMarked;
