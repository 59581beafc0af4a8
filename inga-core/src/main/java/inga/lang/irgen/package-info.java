/** Turns the typed tree into high-level IR. */
@NullMarked
package inga.lang.irgen;

import org.jspecify.annotations.NullMarked;
