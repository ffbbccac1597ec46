/** What the model client adapters share. Not for applications: it may change in any release. */
@NullMarked
package dev.spanmint.internal.clients;

import org.jspecify.annotations.NullMarked;
