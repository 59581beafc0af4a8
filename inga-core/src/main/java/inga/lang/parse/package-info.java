/** The parser. It hands each construct to the checker as soon as it has read it. */
@NullMarked
package inga.lang.parse;

import org.jspecify.annotations.NullMarked;
