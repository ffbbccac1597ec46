/** Price tables and the cost of a model call. Internal: may change in any release. */
@NullMarked
package dev.spanmint.internal.price;

import org.jspecify.annotations.NullMarked;
