/** What Spanmint's other modules share with this one. It promises nothing. */
@NullMarked
package dev.spanmint.sdk.internal;

import org.jspecify.annotations.NullMarked;
