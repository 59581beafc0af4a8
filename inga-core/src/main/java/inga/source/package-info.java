/** Source text, places in it, and the messages that point at them. */
@NullMarked
package inga.source;

import org.jspecify.annotations.NullMarked;
