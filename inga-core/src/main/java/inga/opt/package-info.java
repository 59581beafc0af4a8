/** Analyses and optimizing passes over the IR. */
@NullMarked
package inga.opt;

import org.jspecify.annotations.NullMarked;
