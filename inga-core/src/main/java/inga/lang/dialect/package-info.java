/**
 * What sets the languages and their versions apart, as tables: words, types, features, extensions.
 */
@NullMarked
package inga.lang.dialect;

import org.jspecify.annotations.NullMarked;
