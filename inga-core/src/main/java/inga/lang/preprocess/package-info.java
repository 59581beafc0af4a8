/** GLSL's preprocessor: directives, macros and included files. */
@NullMarked
package inga.lang.preprocess;

import org.jspecify.annotations.NullMarked;
