/** Times model calls over loopback, traced beside untraced. */
@NullMarked
package dev.spanmint.streams;

import org.jspecify.annotations.NullMarked;
