/**
 * Structured SSA: values, instructions, the op table, and the builder that folds while it builds.
 */
@NullMarked
package inga.ir;

import org.jspecify.annotations.NullMarked;
