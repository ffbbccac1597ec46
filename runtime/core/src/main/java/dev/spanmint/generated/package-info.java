/**
 * What generated wrappers call, beside the public API. Wrappers ship inside users' jars, so this
 * package stays binary compatible. Applications have no need of it.
 */
@NullMarked
package dev.spanmint.generated;

import org.jspecify.annotations.NullMarked;
