/** Messages, documents and other content, and the hooks that decide how it is recorded. */
@NullMarked
package dev.spanmint.content;

import org.jspecify.annotations.NullMarked;
