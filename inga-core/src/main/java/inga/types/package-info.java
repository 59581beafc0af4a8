/** The types that the languages and the IR share, and their layouts in memory. */
@NullMarked
package inga.types;

import org.jspecify.annotations.NullMarked;
